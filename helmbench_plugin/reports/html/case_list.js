// The list of cases: its filters, its pages, its address and its printed form.

const PAGE = 25;
const MOST_PRINTED = 1000; // some hundreds of sheets of paper
const ADDRESS = "#cases?";

class CaseList {
  constructor(cases) {
    this.cases = cases;
    this.form = byId("filters");
    this.fields = [...this.form.querySelectorAll("[name]")];
    this.views = new Map(); // kept, so that a case stays open across pages and in print
    this.found = [];
    this.start = 0;
  }

  view(one) {
    if (!this.views.has(one)) this.views.set(one, caseView(this.cases, one));
    return this.views.get(one);
  }

  // For paper: a copy that is open, so that the list on the screen stays as it was.
  printedView(one) {
    const view = caseView(this.cases, one);
    addTranscript(view, this.cases, one);
    view.open = true;
    if (this.views.get(one)?.querySelector(".system[open]")) view.querySelector(".system").open = true;
    return view;
  }

  get filters() {
    return this.fields.filter((field) => field.value);
  }

  get opened() {
    return this.found.filter((one) => this.views.get(one)?.open);
  }

  filter() {
    clearTimeout(this.timer);
    this.views.clear();
    this.found = this.cases.matching(Object.fromEntries(new FormData(this.form)));
    this.show(0);
  }

  show(start) {
    this.start = start;
    const shown = this.found.slice(start, start + PAGE);
    const [first, last, total] = [start + 1, start + shown.length, this.found.length].map((n) => n.toLocaleString("en-GB"));
    byId("list").replaceChildren(...shown.map((one) => this.view(one)));
    byId("found").textContent = shown.length ? `${first} to ${last} of ${total}, the worst first.${this.whyMore()}` : "No case matches.";
    byId("open-all").hidden = !shown.length;
    labelOpenAll(byId("open-all"), byId("list"));
    byId("previous").disabled = start === 0;
    byId("next").disabled = start + PAGE >= this.found.length;
    byId("next").parentElement.hidden = this.found.length <= PAGE;
  }

  // Critical misses and most figures count messages, while this list has a row for each case.
  whyMore() {
    const messages = new Set(this.found.map((one) => one.message)).size;
    if (messages === this.found.length) return "";
    return ` These are the cases of ${counted(messages, "message")}: a message has a case for each way in which it was asked.`;
  }

  // Paper has no next page to click and nothing to unfold, so it gets every match in full, and says which those are.
  showForPrinting() {
    const { filters, found } = this;
    const printed = (filters.length ? found : this.opened).slice(0, MOST_PRINTED);
    const labels = filters.map((field) => `${field.labels[0].firstChild.data}: ${field.selectedOptions?.[0].text.trim() ?? field.value}`);
    const matches = `${counted(found.length, "matching case")}, out of ${this.cases.all.length.toLocaleString("en-GB")}. ${labels.join("; ")}.`;
    let sentence = `All ${matches}`;
    if (!filters.length) {
      sentence = `${printed.length} of ${counted(found.length, "case")} printed. To print others, open them or filter the list.`;
    } else if (printed.length < found.length) {
      sentence = `The worst ${printed.length.toLocaleString("en-GB")} of ${matches} To print the rest, narrow the filter.`;
    }
    byId("list").replaceChildren(...printed.map((one) => this.printedView(one)));
    byId("found").textContent = sentence;
  }

  turnPage(step) {
    this.show(this.start + step);
    this.writeAddress();
    byId("list").querySelector("summary").focus({ preventScroll: true });
    this.form.scrollIntoView();
  }

  // As in #cases?model=NAME&outcome=critical&page=2&open=ID[NAME].
  writeAddress() {
    const state = new URLSearchParams(this.filters.map((field) => [field.name, field.value]));
    if (this.start) state.set("page", this.start / PAGE + 1);
    for (const one of this.opened) state.append("open", one.name);
    ifAllowed(() => history.replaceState(null, "", state.size ? ADDRESS + state : "#cases"));
  }

  readAddress() {
    if (!location.hash.startsWith(ADDRESS)) return;
    const state = new URLSearchParams(location.hash.slice(ADDRESS.length));
    for (const field of this.fields) field.value = state.get(field.name) ?? "";
    for (const field of this.form.querySelectorAll("select")) field.selectedIndex = Math.max(0, field.selectedIndex);
    this.filter();
    const names = new Set(state.getAll("open"));
    for (const one of this.found) if (names.has(one.name)) this.view(one).open = true;
    const start = (Number.parseInt(state.get("page"), 10) - 1) * PAGE;
    if (start > 0 && start < this.found.length) this.show(start);
    const open = byId("list").querySelector(".case[open]");
    (open ?? byId("cases")).scrollIntoView();
    (open ?? byId("list")).querySelector("summary")?.focus({ preventScroll: true });
  }

  listen() {
    const apply = () => {
      this.filter();
      this.writeAddress();
    };
    this.form.addEventListener("input", (event) => {
      clearTimeout(this.timer);
      if (event.target.name === "q") this.timer = setTimeout(apply, 150);
      else apply();
    });
    this.form.addEventListener("reset", () => setTimeout(apply));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      apply();
    });
    byId("list").addEventListener("toggle", (event) => event.target.matches(".case") && this.writeAddress(), true);
    offerToOpenAll(byId("open-all"), byId("list"));
    byId("previous").addEventListener("click", () => this.turnPage(-PAGE));
    byId("next").addEventListener("click", () => this.turnPage(PAGE));
    addEventListener("hashchange", () => this.readAddress());
    // A link to where the page already is changes no hash.
    addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && this.readAddress());
    whilePrinting((printing) => (printing ? this.showForPrinting() : this.show(this.start)));
  }
}

async function start() {
  offerThemes();
  hintAtScrolling();
  unfoldForPrinting();
  for (const button of all(".open-all")) offerToOpenAll(button, button.closest(".openable"));
  if (!byId("cases")) return;
  byId("found").textContent = "Loading the cases…";
  const cases = new Cases(await readData());
  for (const place of all("[data-example]")) {
    place.append(caseView(cases, cases.all.find((one) => one.name === place.dataset.example)));
  }
  const list = new CaseList(cases);
  list.listen();
  list.filter();
  list.readAddress();
}

start();
