export type Entry = [key: string, record: object];

/** From the format before to `version`. Once released it never changes, so it imports nothing that might. */
export interface Migration {
  version: number;
  /** What one record becomes. A new field needs no mention here, only a default in its schema. */
  upgrade(entry: Entry): Entry[];
  /** The kinds whose keys or indexed fields change, which are rewritten at the start. Others are upgraded as they are read. */
  rewrittenKinds: string[];
  /** A new index needs no mention, since missing ones are made at every start. A changed one takes a new name. */
  droppedIndexes: string[];
}
