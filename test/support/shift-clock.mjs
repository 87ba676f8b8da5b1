// Loaded before the program, so that a test can restart it an hour later without waiting an hour.
const realNow = Date.now;
Date.now = () => realNow() + Number(process.env.CLOCK_SHIFT ?? 0);
