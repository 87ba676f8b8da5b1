import { SECOND } from '../../../rules/time.ts';
import { scheduleNotice } from '../../../views/tournaments/schedules.ts';
import type { Publisher } from '../publisher.ts';

export const schedulePublisher: Publisher = {
  notice: async ({ translatorFor }, { place }, { name, number, language = 'en' }) =>
    scheduleNotice(await translatorFor(place, { language }), name, number * SECOND),
};
