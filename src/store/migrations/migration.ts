export type Entry = [key: string, record: object];

/** From the format before to `version`. Once released it never changes, so it imports nothing that might. */
export interface Migration {
  version: number;
  /** What one record becomes. If its own key is not among the result's, it is deleted. */
  upgrade(entry: Entry): Entry[];
  /** A new index needs no mention, since missing ones are made at every start. A changed one takes a new name. */
  droppedIndexes: string[];
}
