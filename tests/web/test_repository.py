"""The link to the repository that a page was built with."""

import re

from page_case import PAGE, PageCase


class Repository(PageCase):
    def open_built_with(self, address: str) -> None:
        page, count = re.subn('(<meta name="repository" content=")[^"]*', rf"\g<1>{address}", PAGE.read_text())
        self.assertEqual(count, 1)
        self.tab.open(self.site.add("built.html", page))
        self.click("more")
        self.wait_for_text("Copy link")

    def test_a_page_with_no_address_offers_no_link(self) -> None:
        self.open_built_with("")
        self.assertNotIn("Source code", self.text())

    def test_source_code_opens_the_address(self) -> None:
        address = self.site.add("repository.html", "<p>The repository</p>")
        self.open_built_with(address)
        self.tab.evaluate("window.open = address => window.opened = address")
        self.click("repository")
        self.tab.wait_for(lambda: self.tab.evaluate("window.opened"))
        self.assertEqual(self.tab.evaluate("window.opened"), address)
