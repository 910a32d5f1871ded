// The canvas: its picture and its size.
import {canvas} from './elements';
import * as program from './program';

const MAX_SIDE = 8192;
const BYTES_PER_PIXEL = 4;

const context = canvas.getContext('2d', {alpha: false});

/** Shows the RGBA pixels that are at `address` in the C program's memory. */
export function show(address: number, width: number, height: number): void {
  if (context === null) {
    throw new Error('the canvas cannot be drawn on');
  }
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  const pixels = new Uint8ClampedArray(HEAPU8.buffer, address, BYTES_PER_PIXEL * width * height);
  context.putImageData(new ImageData(pixels, width), 0, 0);
}

/**
 * Tells the C program the canvas's size in device pixels. innerWidth is too coarse for this, as it is a whole number of
 * CSS pixels: at a pixel ratio of 1.25, 1,001 device pixels are 800.8 CSS pixels.
 */
function sendSize(): void {
  const area = canvas.getBoundingClientRect();
  const density = Math.min(devicePixelRatio, MAX_SIDE / Math.max(area.width, area.height));
  const width = Math.max(Math.round(area.width * density), 1);
  const height = Math.max(Math.round(area.height * density), 1);
  program.resize(width, height, density);
}

// A move to another screen can change the pixel ratio with no resize event. A media query only
// tells when the ratio stops being one given value, so each change needs a new query.
function watchPixelRatio(): void {
  const currentRatio = matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`);
  const onChange = (): void => {
    sendSize();
    watchPixelRatio();
  };
  currentRatio.addEventListener('change', onChange, {once: true});
}

export function followWindowSize(): void {
  sendSize();
  addEventListener('resize', sendSize);
  watchPixelRatio();
}
