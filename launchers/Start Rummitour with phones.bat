@echo off
cd /d "%~dp0.."
where py >nul 2>nul
if errorlevel 1 (python run.py --lan) else (py -3 run.py --lan)
if errorlevel 9009 echo Python is not installed. Get it from https://www.python.org/downloads/ and start again.
if errorlevel 1 pause
