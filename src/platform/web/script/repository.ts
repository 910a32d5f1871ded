// The link to the project's repository, whose address the build writes into the page.
import {openTabOrOffer} from './clipboard';
import * as program from './program';

const address = document.querySelector<HTMLMetaElement>('meta[name=repository]')?.content ?? '';

export function offerRepository(): void {
  if (address !== '') {
    program.offerRepository();
  }
}

export function openRepository(): void {
  openTabOrOffer('Source code', address);
}
