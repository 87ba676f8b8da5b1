import { keys } from '../../../store/keys.ts';
import { dailyPostMessage } from '../../../views/daily/post.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

/** Each day has a message of its own, which is never edited. */
export const dailyPublisher: Publisher<'daily'> = {
  card: () => WITHOUT_BUTTONS,
  opening: () => null,
  retired: () => null,
  async notice({ t, services, address }, post, { number: today }) {
    const tally = await services.store.readIfReadable(keys.tally(address.place));
    return post
      ? dailyPostMessage(
          t,
          post,
          tally?.days.find(({ day }) => day === today - 1),
        )
      : null;
  },
};
