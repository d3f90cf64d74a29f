/** A binary heap that gives the item of the highest value first. */
export class Heap<Item extends { readonly value: number }> {
  private readonly items: Item[] = [];

  get size(): number {
    return this.items.length;
  }

  push(item: Item): void {
    const { items } = this;
    let place = items.length;
    items.push(item);
    while (place > 0 && items[(place - 1) >> 1].value < item.value) {
      items[place] = items[(place - 1) >> 1];
      place = (place - 1) >> 1;
    }
    items[place] = item;
  }

  pop(): Item | undefined {
    const { items } = this;
    const last = items.pop();
    if (last === undefined || items.length === 0) return last;
    const top = items[0];
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && items[child + 1].value > items[child].value) child++;
      if (items[child].value <= last.value) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = last;
    return top;
  }

  /** Drops all but the best `count` items. */
  keepBest(count: number): void {
    // An array in falling order is a heap already.
    if (count > 0) this.items.sort((a, b) => b.value - a.value);
    this.items.length = Math.min(count, this.items.length);
  }
}
