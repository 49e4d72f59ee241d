import GUI from 'lil-gui';
import type { Simulation } from 'surefoot';
import type { Client } from 'surefoot/net';
import type { Conditions } from './link.js';

export function createPanel(conditions: Conditions): GUI {
  const panel = new GUI({ title: 'Network', width: 250 });
  panel.add(conditions, 'latency', 0, 600, 10).name('Latency (ms)');
  panel.add(conditions, 'jitter', 0, 100, 5).name('Jitter (ms)');
  panel.add(conditions, 'loss', 0, 0.5, 0.01).name('Packet loss');
  if (innerWidth < 700) panel.close();
  return panel;
}

/** Shows the client's `stats`, once in each second of the game. */
export function addReadings(panel: GUI, sim: Simulation, client: Client): void {
  const readings = { ping: 0, delay: 0, down: 0, up: 0, corrections: 0, lastError: 0 };
  const folder = panel.addFolder('This client');
  folder.add(readings, 'ping').name('Ping (ms)').decimals(0);
  folder.add(readings, 'delay').name('Others lag (ms)').decimals(0);
  folder.add(readings, 'down').name('Down (B/s)');
  folder.add(readings, 'up').name('Up (B/s)');
  folder.add(readings, 'corrections').name('Corrections');
  folder.add(readings, 'lastError').name('The last (m)').decimals(3);
  for (const reading of folder.controllers) reading.disable();

  let last = { ...client.stats };
  sim.addSystem('afterPhysics', (dt) => {
    if (sim.tick % Math.round(1 / dt) !== 0) return;
    const { ping, delay, bytesIn, bytesOut, corrections, lastError } = client.stats;
    const [down, up] = [bytesIn - last.bytesIn, bytesOut - last.bytesOut];
    Object.assign(readings, { ping: 1000 * ping, delay: 1000 * delay, down, up, corrections, lastError });
    for (const reading of folder.controllers) reading.updateDisplay();
    last = { ...client.stats };
  });
}
