from axe_playwright_python.sync_playwright import Axe

LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


def violations(page):
    """What axe finds, as (rule, first element)."""
    found = Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:160]) for each in found]
