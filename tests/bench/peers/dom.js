// The product list and the form written by hand, with no validation and no generality: the floor for any renderer.

import { feedTo } from "./feed.js";

const { format: dollars } = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const list = document.getElementById("main").appendChild(document.createElement("ul"));
const pattern = document.createElement("li");
pattern.style.cssText = "display: flex; justify-content: space-between";
pattern.innerHTML = "<div><div> </div><small> </small></div><span> </span><span> </span>";
const prices = [];

function add({ name, sku, stock, price }) {
  const row = pattern.cloneNode(true);
  const [about, count, amount] = [row.firstChild, row.firstChild.nextSibling, row.lastChild];
  about.firstChild.firstChild.data = name;
  about.lastChild.firstChild.data = sku;
  count.firstChild.data = `${stock} in stock`;
  amount.firstChild.data = dollars(price);
  prices.push(amount.firstChild);
  list.append(row);
}

function addForm(values) {
  const [form, echo, submit] = ["div", "small", "button"].map((tag) => document.createElement(tag));
  const empty = new Set();
  const fields = Object.entries(values).map(([name, value], index) => {
    const input = Object.assign(document.createElement("input"), { value });
    input.oninput = () => {
      empty[input.value ? "delete" : "add"](name);
      submit.disabled = empty.size > 0;
      if (index === 0) echo.firstChild.data = `Editing: ${input.value}`;
    };
    const label = document.createElement("label");
    label.append(name, input);
    return label;
  });
  echo.append(`Editing: ${values.field0}`);
  submit.append("Submit");
  form.style.cssText = "display: flex; flex-direction: column";
  // The first field stands for the warm-up card's.
  form.append(document.createElement("input"), echo, ...fields, submit);
  list.after(form);
}

feedTo((messages) => {
  for (const { updateDataModel: update } of messages) {
    if (update?.surfaceId === "form") addForm(update.value.form);
    if (update?.surfaceId !== "list") continue;
    const [, , index, field] = update.path.split("/");
    if (field) prices[index].data = dollars(update.value);
    else for (const item of index ? [update.value] : update.value.items) add(item);
  }
});
