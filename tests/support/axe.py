"""Checks a page with axe-core, and at a phone's width."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}


async def serious_findings(page):
    """A line for each element with a serious or critical finding."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text("utf-8"))
    found = await page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then((r) => r.violations)"
    )
    return [
        f"{violation['id']}: {node['html'][:200]}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


async def check_page(page):
    """The page has no serious findings, and needs no sideways scrolling on a phone."""
    findings = await serious_findings(page)
    assert not findings, "\n".join(findings)
    size = page.viewport_size
    await page.set_viewport_size(PHONE)
    width = await page.evaluate("document.documentElement.scrollWidth")
    await page.set_viewport_size(size)
    assert width <= PHONE["width"], f"the page is {width} pixels wide on a phone"
