"""What several tests put into a page: a questionnaire, markup, and stand-ins for the browser's APIs."""

MARKUP = '<img src="x"><b>Go</b> &amp; <script>document.title = "ran"</script>'
EVERY_KIND = {
    "id": "kinds",
    "title": "Every kind",
    "items": [
        {"id": "scale", "kind": "likert", "text": MARKUP},
        {"id": "warmth", "kind": "slider", "text": "How warm?", "min": 0, "max": 10},
        {"id": "one", "kind": "single", "text": "Which one?", "choices": ["Tea", "Coffee"]},
        {"id": "some", "kind": "multiple", "text": "With what?", "choices": ["Milk", "Sugar", "Lemon"]},
        {"id": "why", "kind": "text", "text": "Why?"},
    ],
}

STUBS = """
window.SpeechRecognition = class {
  start() { window.recogniser = this; }
  abort() {}
};
window.spoken = [];
speechSynthesis.speak = (utterance) => window.spoken.push(utterance.text);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => window.deaf && event.stopImmediatePropagation());
  }
  send(frame) { if (!window.mute) super.send(frame); }
};
"""
