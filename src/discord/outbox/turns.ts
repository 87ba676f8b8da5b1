/** Most urgent first. A hint answers a typed guess, and an edit keeps a card fresh. */
const PRIORITIES = ['result', 'notice', 'hint', 'edit'] as const;

export interface InLine {
  server: string;
  /** Names what Discord limits together, such as the posts of one channel. A lane has one request out at a time. */
  lane: string;
  priority: (typeof PRIORITIES)[number];
}

const rankOf = ({ priority }: InLine): number => PRIORITIES.indexOf(priority);

/** Servers take turns, however much each has waiting. On its turn, a server's most urgent item goes. */
export function createTurns<Item extends InLine>() {
  // A Map keeps its keys in the order that they were set, which is the order of turns.
  const lines = new Map<string, Item[]>();
  return {
    add(item: Item, atFront: boolean): void {
      const line = lines.get(item.server) ?? [];
      const before = line.findLastIndex((other) => rankOf(other) < rankOf(item) + (atFront ? 0 : 1));
      line.splice(before + 1, 0, item);
      lines.set(item.server, line);
    },

    take(isFree: (lane: string) => boolean): Item | undefined {
      for (const [server, line] of lines) {
        const index = line.findIndex(({ lane }) => isFree(lane));
        if (index < 0) continue;
        const [item] = line.splice(index, 1);
        lines.delete(server);
        if (line.length > 0) lines.set(server, line);
        return item;
      }
      return undefined;
    },

    isEmpty: (): boolean => lines.size === 0,
  };
}
