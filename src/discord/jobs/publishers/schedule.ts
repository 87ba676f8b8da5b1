import { SECOND } from '../../../rules/time.ts';
import { scheduleNotice } from '../../../views/tournaments/schedules.ts';
import type { Publisher } from '../publisher.ts';

export const schedulePublisher: Publisher = {
  notice: async ({ t }, _address, { name, number }) => scheduleNotice(t, name, number * SECOND),
};
