import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { startPostgres } from '../../scripts/lib/postgres.ts';
import { freePort } from '../../scripts/lib/processes.ts';
import { connectSqlite, dump, hasPostgres, pathOf, records } from '../support/databases.ts';
import { halve, hosted, wins } from '../support/program.ts';

async function health(port) {
  const response = await fetch(`http://127.0.0.1:${port}/healthz`);
  return { status: response.status, ...(await response.json()) };
}

describe.concurrent('the built program', () => {
  test('refuses a second copy, backs up while it runs, and on SIGTERM finishes the move in hand', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    const ada = scene.member('ada');
    await scene.start();
    await wins(ada);
    const [second, backup, doctor] = await Promise.all([
      scene.run([]),
      scene.run(['backup', 'saved']),
      scene.run(['doctor']),
    ]);
    expect(second).toEqual({
      code: 1,
      output: expect.stringMatching(/^Another guess-bot is already running[^\n]*\n$/),
    });
    expect(backup).toEqual({ code: 0, output: 'Backed up 5 records to saved.\n' });
    expect(doctor).toEqual({
      code: 0,
      output: expect.stringMatching(/^Settings.*\n( {2}.*\n){12}\n(ok {4}.*\n){6}( {8}https:.*\n){2}$/),
    });
    expect(scene.discord.state.logins).toBe(1);

    const other = connectSqlite(scene.url);
    await other.run('BEGIN IMMEDIATE');
    const sent = ada.sends('/guess start');
    await expect.poll(() => sent.exchange.acknowledged).toBe(5);
    const exited = scene.bot.stop('SIGTERM');
    await scene.bot.printed('stopping');
    await other.run('COMMIT').then(other.close);
    expect((await sent.shown).message.content).toContain('5 lives left');
    expect(await exited).toBe(0);

    expect((await scene.run(['restore', 'saved', '--force'])).output).toMatch(
      /^The data that was there is kept in .*\nRestored 5 records from saved.\n$/,
    );
    expect(await records(scene.url, 'seat')).toMatchObject([{ solo: null }]);
  });

  test('reports health and metrics, and stops for good when its token is revoked', async (context) => {
    const { expect } = context;
    const [scene, port] = [await hosted(context), await freePort()];
    await scene.start({ HEALTH_PORT: `${port}` });
    await scene.member('ada').says('/guess start');
    expect(await health(port)).toEqual({ status: 200, gateway: true, database: true });
    const metrics = () => fetch(`http://127.0.0.1:${port}/metrics`).then((response) => response.text());
    await expect
      .poll(metrics)
      .toContain('guess_bot_interaction_seconds_count{name="guess start",result="answered"} 1');
    await expect.poll(metrics).toMatch(/guess_bot_servers 1\n.*guess_bot_backup_age_seconds \d/s);
    const joined = scene.another('Joined').guild;
    await scene.bot.printed(`"server":"${joined.id}","servers":2,"msg":"joined a server"`);
    scene.discord.loseGuild(joined, { unavailable: true });
    scene.discord.restoreGuild(joined);
    await scene.bot.printed('a server is back');
    scene.discord.loseGuild(joined);
    await scene.bot.printed('"servers":1,"msg":"left a server');

    scene.discord.gateway.drop();
    await expect.poll(() => health(port)).toEqual({ status: 503, gateway: false, database: true });
    await expect.poll(() => health(port)).toMatchObject({ status: 200 });

    scene.discord.state.token = 'another';
    scene.discord.gateway.drop(4004);
    expect(await scene.bot.exited).toBe(78);
    expect(scene.bot.output()).toContain('Discord refused the token');
    scene.tolerated = [0];
    expect(await scene.run([])).toEqual({
      code: 78,
      output: expect.stringMatching(/^Discord refused the token[^\n]*\n$/),
    });
    expect(scene.discord.state.logins).toBe(1);
  });

  test('never spends the last logins of the day', async (context) => {
    const scene = await hosted(context);
    scene.discord.state.logins = 900;
    const bot = scene.launch();
    await bot.printed('logins are left');
    await sleep(300);
    context.expect([scene.discord.state.logins, await bot.stop()]).toEqual([900, 0]);
  });

  test('names the switch for typed guesses, as does the doctor, which changes nothing', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    scene.discord.state.mayReadChat = false;
    const doctor = await scene.run(['doctor'], { TYPED_GUESSES: 'true' });
    expect(doctor).toEqual({
      code: 1,
      output: expect.stringMatching(/FAIL {2}Intents.*Message Content.*\nFAIL {2}Commands.*start guess-bot/),
    });
    expect(existsSync(pathOf(scene.url))).toBe(false);
    const bot = await scene.run([], { TYPED_GUESSES: 'true' });
    expect(bot).toEqual({
      code: 78,
      output: expect.stringContaining('Message Content Intent: turn that switch on'),
    });
    expect(scene.discord.state.logins).toBe(0);
  });

  test('by default reads chat while it may, and plays on when the intent is withdrawn', async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    const { gateway, state } = scene.discord;
    await scene.start();
    const ada = scene.member('ada');
    await ada.says('/guess start');
    expect(gateway.intents()).toEqual([33281]);
    state.mayReadChat = false;
    gateway.drop(4014);
    await expect.poll(gateway.intents).toEqual([1]);
    expect(await halve(ada, 1, 20)).toContain('is correct');
    expect(await scene.bot.stop()).toBe(0);
  });

  test("the doctor names each of the portal's switches, and Activities stop no start", async (context) => {
    const { expect } = context;
    const scene = await hosted(context);
    const { state } = scene.discord;
    scene.tolerated.push(50240);
    state.commands.set('global', [{ id: state.newId(), name: 'launch', description: 'Launch', type: 4 }]);
    state.portal = {
      bot_public: true,
      bot_require_code_grant: true,
      flags: 1 << 17,
      integration_types_config: { 0: { oauth2_install_params: { scopes: ['applications.commands'] } } },
    };
    await scene.start();
    expect(state.commands.get('global').map(({ name }) => name)).toEqual(
      expect.arrayContaining(['launch', 'guess']),
    );
    expect(await scene.run(['doctor'])).toEqual({
      code: 1,
      output: expect.stringMatching(
        /FAIL {2}Invites: Requires OAuth2 Code Grant.*\nnote {2}Public Bot.*\nnote .*scope `bot`.*\nnote {2}Activities/,
      ),
    });
  });

  test.skipIf(!hasPostgres)('outlives a restart of PostgreSQL', async (context) => {
    const { expect } = context;
    const postgres = await startPostgres(process.env.POSTGRES_BIN);
    context.onTestFinished(postgres.remove);
    const [scene, port] = [await hosted(context, postgres.url), await freePort()];
    await scene.start({ HEALTH_PORT: `${port}` });
    const ada = scene.member('ada');
    await ada.says('/guess start');
    await postgres.stop();
    expect(await ada.guesses(10)).toContain('Sorry');
    expect(await health(port)).toEqual({ status: 503, gateway: true, database: false });
    await scene.bot.printed('jobs cannot be read');
    await postgres.start();
    await expect.poll(() => health(port)).toMatchObject({ status: 200 });
    await scene.bot.printed('the database is back');
    expect(await halve(ada, 1, 20)).toContain('is correct');
    expect(await ada.says('/guess leaderboard')).toContain('🥇');
    expect(scene.discord.state.logins).toBe(1);
  });

  test.skipIf(!hasPostgres)(
    'as two shards on one PostgreSQL, plays, settles and erases only its own servers',
    async (context) => {
      const { expect } = context;
      const scene = await hosted(context, 'postgres');
      const servers = [0n, 1n].map((shard) =>
        scene.another(`Shard ${shard}`, `${(300_000_000_000n + shard) << 22n}`),
      );
      const [first, second] = await Promise.all(['0/2', '1/2'].map((SHARDS) => scene.start({ SHARDS })));
      const zelda = servers[0].member('zelda');
      const zeldas = servers.map(({ general }) => zelda.in(general));
      for (const player of zeldas) expect(await wins(player)).toContain('server streak: 1');
      for (const place of servers) await place.admin().says('/tournament start format:closest duration:10m');
      await Promise.all([first.stop(), second.stop()]);

      scene.jump('11m');
      await scene.start({ SHARDS: '0/2' });
      const hasEnded = () =>
        servers.map((place) => place.said().some((text) => text.includes('Final standings')));
      await expect.poll(hasEnded).toEqual([true, false]);
      await zeldas[0].says('/guess forget');
      await zeldas[0].presses('Delete my data');
      expect(await records(scene.url, 'player')).toMatchObject([{ place: servers[1].guild.id }]);
      expect((await records(scene.url, 'tournament')).map(({ stage }) => stage.phase)).toEqual([
        'over',
        'open',
      ]);

      await scene.start({ SHARDS: '1/2' });
      await expect.poll(hasEnded).toEqual([true, true]);
      await expect.poll(() => dump(scene.url)).not.toContain(zelda.id);
    },
  );
});
