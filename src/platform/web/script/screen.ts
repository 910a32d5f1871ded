// The canvas: its picture and its size.
import {canvas, failureText} from './elements';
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

/** Puts a message in the canvas's place. */
export function showFailure(text: string): void {
  canvas.hidden = true;
  failureText.hidden = false;
  failureText.textContent = text;
}

function sendSize(): void {
  const density = Math.min(devicePixelRatio, MAX_SIDE / Math.max(innerWidth, innerHeight));
  const width = Math.max(Math.round(innerWidth * density), 1);
  const height = Math.max(Math.round(innerHeight * density), 1);
  program.resize(width, height, density);
}

// A move to another screen can change the pixel ratio with no resize event. A media query can only
// watch for the end of one ratio, so each change needs a new query.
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
