// Backoff, rate limiting and sharing of concurrent calls. Times are in milliseconds.

/** The wait after this many failures in a row, which doubles with each. */
export const backOff = (failures: number, first: number, longest: number): number =>
  Math.min(first * 2 ** (failures - 1), longest);

/** A token bucket: it starts full, and refills at a steady rate. */
export function createBucket(size: number, perSecond: number) {
  let tokens = size;
  let countedAt = performance.now();
  return {
    /** Takes tokens, and returns whether there were enough. A negative count puts tokens back. */
    take(count: number): boolean {
      const now = performance.now();
      tokens = Math.min(size, tokens + ((now - countedAt) * perSecond) / 1000);
      countedAt = now;
      if (tokens < count) return false;
      tokens -= count;
      return true;
    },
  };
}

export type Bucket = ReturnType<typeof createBucket>;

/** Wraps slow work so that calls made while it is running share its result, and do not start it again. */
export function shareWhileRunning<Result>(work: () => Promise<Result>) {
  let running: Promise<Result> | undefined;
  function run(): Promise<Result> {
    running ??= work().finally(() => {
      running = undefined;
    });
    return running;
  }
  /** Resolves once nothing is running, whether or not the work failed. */
  async function idle(): Promise<void> {
    while (running) await running.catch(() => {});
  }
  return Object.assign(run, { idle, isRunning: (): boolean => running !== undefined });
}

/** Puts off making something until it is first needed, and then keeps it. Most runs never need most of Intl's formatters, say. */
export function lazily<Made>(make: () => Made): () => Made {
  let made: Made | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
