"""Learning a language from pictures: the language, the lessons, the marking and the rules."""
