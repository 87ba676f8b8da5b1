import { SnowflakeUtil } from 'discord.js';

/** Far more than any clock drifts, so that drift is never taken for age. */
const DRIFT = 0.001;

/**
 * Tells how long ago Discord made an event, without trusting this machine's clock to be right. The smallest gap
 * yet seen between an event's making and its arrival counts as no age at all. That is kept by two clocks, of which
 * the wall's may step and the steady one may stop in a sleep, and an event is as young as either says.
 */
export function createAgeMeter(now: () => number) {
  let wallGap = Number.POSITIVE_INFINITY;
  let steadyGap = Number.POSITIVE_INFINITY;
  let measuredAt = performance.now();
  return {
    ageOf(id: string): number {
      // It throws for what is no id, which would otherwise spoil the measure for good.
      const madeAt = SnowflakeUtil.timestampFrom(id);
      const steadyNow = performance.now();
      const wall = now() - madeAt;
      const steady = steadyNow - madeAt;
      const drift = (steadyNow - measuredAt) * DRIFT;
      measuredAt = steadyNow;
      wallGap = Math.min(wallGap + drift, wall);
      steadyGap = Math.min(steadyGap + drift, steady);
      return Math.floor(Math.min(wall - wallGap, steady - steadyGap));
    },
    hasMeasured: (): boolean => Number.isFinite(wallGap),
    /** For when Discord has taken an answer to an event that seemed too old for one. */
    startAfresh(): void {
      wallGap = Number.POSITIVE_INFINITY;
      steadyGap = Number.POSITIVE_INFINITY;
    },
  };
}

export type AgeMeter = ReturnType<typeof createAgeMeter>;
