// Conveniences only: every page works without them.
"use strict";

for (const panel of document.querySelectorAll(".copy details")) {
  panel.addEventListener("toggle", async () => {
    if (!panel.open) return;
    for (const other of panel.parentElement.querySelectorAll("details")) other.open = other === panel;
    const text = panel.querySelector("textarea");
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      panel.querySelector("output").textContent = panel.dataset.copied;
    } catch {
      // The text is selected, ready for Ctrl+C.
    }
  });
}

for (const form of document.querySelectorAll("form[data-dice]")) {
  let asked = 0;
  const showDice = async () => {
    const turn = ++asked;
    const query = new URLSearchParams(new FormData(form));
    for (const name of ["csrf", "note", "dice"]) query.delete(name);
    const answer = await fetch(`${form.dataset.dice}?${query}`).then((r) => r.json()).catch(() => null);
    if (answer && turn === asked) form.querySelector("output.due").textContent = answer.text;
  };
  form.addEventListener("change", showDice);
  if (!form.closest(".owed")) showDice(); // there the heading has said it
}

// One formula may read another, so every note is renewed from the whole form.
for (const form of document.querySelectorAll("form[data-preview]")) {
  let asked = 0;
  let timer;
  const showNotes = async () => {
    const turn = ++asked;
    const sent = { method: "POST", body: new URLSearchParams(new FormData(form)) };
    const notes = await fetch(form.dataset.preview, sent).then((r) => r.json()).catch(() => ({}));
    if (turn !== asked) return;
    for (const output of form.querySelectorAll("output[data-live]")) {
      const { text = "", is_mistake = false } = notes[output.getAttribute("for")] ?? {};
      if (output.textContent !== text) output.textContent = text;
      output.classList.toggle("bad", is_mistake);
    }
  };
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(showNotes, 300);
  });
}

// Typing the day from which new rules hold chooses that start, and another start clears it.
const fromDay = document.querySelector("input[name=start][value=day]");
fromDay?.closest("fieldset").addEventListener("input", ({ target }) => {
  if (target.name === "day") fromDay.checked = true;
  else if (target !== fromDay) fromDay.form.elements.day.value = "";
});

// A file dropped beside its field would make the browser leave the page.
const dropField = document.querySelector("input[type=file]");
if (dropField) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length || event.target.type === "file") return;
    event.preventDefault();
    dropField.files = event.dataTransfer.files;
    dropField.focus();
  });
}

// A copied page's HTML has the posts' ids and the ends of quotes, which its text has lost.
for (const kept of document.querySelectorAll("input[data-clipboard]")) {
  const text = kept.form.querySelector("textarea");
  let offered = "";
  text.addEventListener("paste", ({ clipboardData }) => {
    const isWhole = text.selectionEnd - text.selectionStart === text.value.length;
    // The browser writes every element's styles out, which makes it many times as long.
    offered = isWhole ? clipboardData.getData("text/html").replace(/(<\w[^<>]*?) style="[^"]*"/g, "$1") : "";
  });
  // After any other change it no longer says what the text does.
  text.addEventListener("input", () => {
    kept.value = offered.length < 1_500_000 ? offered : "";
    offered = "";
  });
}

// The browser cannot point at a field that is folded away.
document.addEventListener("invalid", (event) => {
  const fold = event.target.closest("details");
  if (fold) fold.open = true;
}, true);

const stale = document.getElementById("stale");
if (stale) {
  const look = async () => {
    if (document.hidden) return;
    const now = await fetch(stale.dataset.ask).then((r) => r.json()).catch(() => null);
    if (now) stale.hidden = `${now.campaign}/${now.seen}` === stale.dataset.seen;
  };
  addEventListener("focus", look);
  addEventListener("pageshow", (event) => {
    const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (event.persisted || cameBack) look();
  });
  setInterval(look, 15000);
}
