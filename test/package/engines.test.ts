// The README's programs on other engines. Each test is skipped where its engine is not found, which .ci/run sees to.
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { firefox, openInFirefox } from '../support/firefox.js';
import { snippetsOf } from '../support/manual.js';
import { createProject, pack, run, type Project } from '../support/project.js';

const [quickStart, headless] = snippetsOf('README.md', 'js');
const node22 = process.env.NODE_22;

/** Runs before the quick start. It holds W for 90 ticks on the page's own clock, and posts what came of that. */
const PROBE = `
  const problems = [];
  const post = (result) => fetch('/result', { method: 'POST', body: JSON.stringify({ problems, ...result }) });
  addEventListener('error', ({ message }) => post({ threw: message }));
  console.error = console.warn = (...words) => problems.push(words.join(' '));
  const until = async (isMet) => { while (!isMet()) await new Promise(requestAnimationFrame); };

  async function grab(visible) {
    hero.object3d.visible = visible;
    // Asked for between frames, this comes after the stage's own callback, and reads what that drew.
    await new Promise((resolve) => setTimeout(resolve));
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector('canvas');
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    pen.drawImage(canvas, 0, 0);
    return new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  }

  until(() => window.hero).then(async () => {
    const start = sim.tick;
    await until(() => {
      // A window that loses the focus lets go of its keys.
      document.body.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', bubbles: true }));
      return sim.tick >= start + 90;
    });
    sim.paused = true;
    const [hidden, shown] = [await grab(false), await grab(true)];
    const drawn = shown.filter((pixel, at) => pixel !== hidden[at]).length / shown.length;
    post({ browser: navigator.userAgent, walked: hero.transform.position.z, drawn });
  });
`;

let project: Project;
beforeAll(() => {
  project = createProject();
  project.write('probe.js', PROBE);
  project.write('main.js', `import './probe.js';\n${quickStart}`);
  project.write('headless.js', headless);
  project.install(pack(project.root));
});
afterAll(() => project.remove());

it.runIf(node22)('runs under the Node 22 that NODE_22 names', () => {
  expect(run(project.root, node22!, '--version')).toMatch(/^v22\./);
  expect(run(project.root, node22!, 'headless.js')).toBe('3.00\n');
});

it.runIf(firefox)('plays and draws the quick start in Firefox', { timeout: 180_000 }, async () => {
  let report: (body: Promise<string>) => void;
  const reported = new Promise<string>((resolve) => (report = resolve));
  const listen = ({ middlewares }) =>
    void middlewares.use('/result', (request, response) =>
      report(text(request).finally(() => response.end())),
    );
  const server = await project.preview({ plugins: [{ name: 'listen', configurePreviewServer: listen }] });
  onTestFinished(server.close);
  onTestFinished(await openInFirefox(server.url));

  const result = JSON.parse(await reported);
  expect(result).toMatchObject({ browser: expect.stringContaining('Firefox'), problems: [] });
  expect(result.walked).toBeGreaterThan(1);
  expect(result.drawn).toSatisfy((share) => share > 0.005 && share < 0.3);
});
