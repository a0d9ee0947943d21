// Moving figures. The server draws them, and this sends it the sliders' positions.

const NO_ANSWER = "The figure was not drawn, because the server did not answer.";

class Figure {
  isVisible = false;
  isStale = true;
  isDrawing = false;

  constructor(element) {
    this.element = element;
    element.addEventListener("input", ({ target: slider }) => {
      const text = JSON.parse(slider.dataset.values)[slider.value];
      slider.setAttribute("aria-valuetext", text);
      slider.nextElementSibling.textContent = text;
      this.redraw();
    });
    const observer = new IntersectionObserver((entries) => {
      this.isVisible = entries.at(-1).isIntersecting;
      this.catchUp();
    }, { rootMargin: "600px" });
    observer.observe(element);
  }

  redraw() {
    this.isStale = true;
    this.catchUp();
  }

  // One request at a time: the positions that a slider passes in the meantime are never drawn.
  async catchUp() {
    if (this.isDrawing) return;
    this.isDrawing = true;
    while (this.isStale && this.isVisible) {
      this.isStale = false;
      try {
        this.show(await this.fetchContents());
      } catch {
        this.showNoAnswer();
      }
    }
    this.isDrawing = false;
  }

  async fetchContents() {
    const positions = [...this.element.querySelectorAll("input")].map(({ name, value }) => [name, value]);
    const name = encodeURIComponent(this.element.dataset.figure);
    const response = await fetch(`/figures/${name}?${new URLSearchParams(positions)}`);
    if (!response.ok) throw new Error(response.statusText);
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return template.content;
  }

  // The sliders stay as they are, since one of them may be held or have the focus.
  show(contents) {
    if (!this.element.querySelector("input") || !contents.querySelector("input")) {
      this.element.replaceChildren(contents);
      return;
    }
    const panels = contents.querySelector(".figure-panels").children;
    this.showPanels([...panels], contents.querySelector(".figure-text").textContent);
  }

  // With no new panels, the old ones are hidden and keep their room, so the sliders do not jump.
  showPanels(panels, text) {
    const holder = this.element.querySelector(".figure-panels");
    holder.classList.toggle("figure-failed", panels.length === 0);
    if (panels.length > 0) holder.replaceChildren(...panels);
    this.element.querySelector(".figure-text").textContent = text;
  }

  showNoAnswer() {
    if (this.element.querySelector("input")) this.showPanels([], NO_ANSWER);
    else this.element.textContent = NO_ANSWER;
  }
}

for (const element of document.querySelectorAll("figure[data-figure]")) {
  const figure = new Figure(element);
  document.addEventListener("verdict", () => figure.redraw());
}
