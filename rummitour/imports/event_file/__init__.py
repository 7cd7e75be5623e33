"""The JSON file that carries a whole event to another installation: see docs/event-file.md.

`document` describes the file with pydantic models. `parsing` validates bytes against them, `rows`
and `round_rows` check the cross-references, and `writing` fills the models from the database.
Loading pydantic is slow, so the other modules import these only when they are called.
"""
