// Copies an address when asked, and shows it selected so that it can also be copied by hand.
function render({ model, el }) {
  el.innerHTML = `
    <div class="blooms-form"><button></button><input readonly aria-label="The link"></div>
    <div class="blooms-note" data-tone="quiet" role="status"><p class="blooms-text"></p></div>`;
  const [button, field, report] = el.querySelectorAll("button, input, p");

  function update() {
    el.style.display = model.get("address") ? "" : "none";
    field.style.display = "none";
    button.textContent = model.get("label");
    report.textContent = "";
  }

  button.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && event.stopPropagation());
  button.onclick = async () => {
    field.value = new URL(model.get("address"), location.href).href;
    field.style.display = "";
    field.focus();
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      report.textContent = "The link is copied.";
    } catch {
      report.textContent = "Copy the link from the box.";
    }
  };
  model.on("change:address", update);
  update();
}

export default { render };
