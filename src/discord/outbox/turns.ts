import { PRIORITIES, type Priority } from '../../store/jobs.ts';

/** One turn in this many goes to one of the lower priorities, in rotation, so that none starves. */
const LOWER_TURN = 10;

export interface InLine {
  server: string;
  /** Names what Discord limits together, such as the posts of one channel. A lane has one request out at a time. */
  lane: string;
  priority: Priority;
}

/** The most urgent goes first, across all servers. Within a priority, servers take turns. */
export function createTurns<Item extends InLine>() {
  // A Map keeps its keys in the order that they were set, which is the order of turns.
  const levels = PRIORITIES.map(() => new Map<string, Item[]>());
  let taken = 0;

  function takeFrom(lines: Map<string, Item[]>, isFree: (lane: string) => boolean): Item | undefined {
    for (const [server, line] of lines) {
      const index = line.findIndex(({ lane }) => isFree(lane));
      if (index < 0) continue;
      const [item] = line.splice(index, 1);
      lines.delete(server);
      if (line.length > 0) lines.set(server, line);
      return item;
    }
    return undefined;
  }

  return {
    add(item: Item, atFront: boolean): void {
      const lines = levels[PRIORITIES.indexOf(item.priority)];
      const line = lines?.get(item.server) ?? [];
      lines?.set(item.server, atFront ? [item, ...line] : [...line, item]);
    },

    take(isFree: (lane: string) => boolean): Item | undefined {
      const turn = (taken + 1) / LOWER_TURN;
      const waiting = levels.filter((lines) => lines.size > 0);
      const first = Number.isInteger(turn) && waiting.length > 1 ? 1 + (turn % (waiting.length - 1)) : 0;
      for (const lines of [...waiting.slice(first), ...waiting.slice(0, first)]) {
        const item = takeFrom(lines, isFree);
        if (!item) continue;
        taken += 1;
        return item;
      }
      return undefined;
    },

    isEmpty: (): boolean => levels.every((lines) => lines.size === 0),
  };
}
