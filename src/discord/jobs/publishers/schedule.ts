import { SECOND } from '../../../rules/time.ts';
import { scheduleNotice } from '../../../views/schedule.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

/** A schedule has no card of its own: each run has a tournament's. */
export const schedulePublisher: Publisher<'schedule'> = {
  card: () => WITHOUT_BUTTONS,
  opening: () => null,
  retired: () => null,
  notice: ({ t }, _schedule, { name, number }) => scheduleNotice(t, name, number * SECOND),
};
