// The page of both seats. The platform draws the clock, the quit button and the ending around it.

/** Makes an element. Its children are nodes or text, so that nobody's words become markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function drawing(picture) {
  const squares = [...picture.replaceAll("/", "")];
  return element(
    "span",
    { className: "reference-drawing" },
    ...squares.map((square) => element("span", { className: square === "#" ? "filled" : "" })),
  );
}

export function mount(root, client) {
  const say = (key, values) => client.texts[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const heading = element("h2", {});
  const pictures = element("div", { className: "reference-pictures" });
  const feedback = element("p", { className: "reference-feedback", role: "status" });
  const chat = element("div", { className: "reference-chat", role: "log" });
  const input = element("input", { maxLength: 300, placeholder: say("message"), ariaLabel: say("message") });
  const form = element(
    "form",
    { className: "reference-form" },
    input,
    element("button", { className: "button button-primary" }, say("send")),
  );
  const hint = element("p", { className: "soft" }, say(client.seat));
  root.append(element("div", { className: "stack" }, heading, hint, pictures, feedback, chat, form));

  const complain = (refusal) => feedback.replaceChildren(refusal.reason);
  let view;

  function showRound(round, target) {
    heading.textContent = say("round", { round, rounds: view.rounds });
    chat.replaceChildren();
    pictures.replaceChildren(
      ...view.pictures.map((picture, index) => {
        const name = say("picture", { number: index + 1 });
        if (client.seat === "matcher") {
          const onclick = () => client.send({ type: "pick", picture }).catch(complain);
          return element("button", { className: "reference-picture", ariaLabel: name, onclick }, drawing(picture));
        }
        const [className, label] = picture === target ? ["target", say("target")] : ["", ""];
        return element("div", { className: `reference-picture ${className}` }, drawing(picture), label);
      }),
    );
  }

  function showMessage({ seat, text }) {
    const who = element("strong", {}, `${say(seat === client.seat ? "you" : "partner")}: `);
    chat.append(element("p", {}, who, text));
    chat.scrollTop = chat.scrollHeight;
  }

  form.onsubmit = (submitted) => {
    submitted.preventDefault();
    const text = input.value;
    input.value = "";
    client.send({ type: "say", text }).catch((refusal) => {
      input.value ||= text;
      complain(refusal);
    });
  };
  client.onView((latest) => {
    view = latest;
    showRound(view.round, view.target);
    view.chat.forEach(showMessage);
  });
  client.onEvent((event) => {
    if (event.type === "said") {
      showMessage(event);
      if (event.seat === client.seat) feedback.replaceChildren();
    } else if (event.type === "round_began") {
      showRound(event.round, event.target);
    } else if (event.type === "picked") {
      const right = event.picture === event.target;
      feedback.replaceChildren(say(right ? "right" : "wrong", event), right ? "" : drawing(event.target));
    }
  });
}
