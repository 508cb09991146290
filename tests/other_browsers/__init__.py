"""`make test-browsers`: Firefox and WebKit, through WebDriver."""
