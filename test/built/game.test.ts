import { test } from 'vitest';
import { records } from '../support/databases.ts';
import { hosted } from '../support/program.ts';

test('the built program carries on after SIGKILL: two players in two channels, a win, a loss, and the right board', async (context) => {
  const { expect } = context;
  const scene = await hosted(context);
  expect((await scene.start()).output()).toMatch(
    /permissions=2252074691710016\n.*\n.*permissions=2252074960145472/,
  );
  const [ada, bob] = [scene.member('ada'), scene.member('bob').in(scene.channel('games'))];
  await ada.says('/guess start');
  await bob.says('/guess start lives:2');
  const [adas, bobs] = (await records(scene.url, 'seat')).map(({ solo }) => solo.secret);
  const wrong = (secret, by) => ((secret + by - 1) % 20) + 1;
  await ada.guesses(wrong(adas, 1));
  await bob.guesses(wrong(bobs, 1));
  await scene.crash();
  expect(await bob.guesses(wrong(bobs, 2))).toContain(`the number was ${bobs}`);
  expect(await ada.presses(`${adas}`)).toMatch(/is correct.*in 2 guesses/s);
  expect(await bob.says('/guess leaderboard')).toMatch(
    /server streak: 1.*🥇 ada · 58 points\n\nYou are not on/s,
  );
  expect(await scene.bot.stop()).toBe(0);
  expect(scene.allOutput()).not.toContain(scene.discord.state.token);
});
