// The product list written by hand, with no validation and no generality: the floor for any renderer.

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

feedTo((messages) => {
  for (const { updateDataModel: update } of messages) {
    if (update?.surfaceId !== "list") continue;
    const [, , index, field] = update.path.split("/");
    if (field) prices[index].data = dollars(update.value);
    else for (const item of index ? [update.value] : update.value.items) add(item);
  }
});
