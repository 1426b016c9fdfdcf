// Saves a file that the server writes. A plain link could not carry the token.

import { queryString } from './address.js';
import { h } from './dom.js';
import { authorization, errorIn } from './request.js';
import { toast, toastError } from './toast.js';
import { storedToken } from './token.js';

const keptFor = 60_000; // milliseconds in which the browser may still be reading the file

async function fetchFile(address) {
  const response = await fetch(address, { headers: authorization(storedToken()) }).catch(() => null);
  const body = await (response?.ok ? response.blob() : response?.json())?.catch(() => null);
  if (!(body instanceof Blob)) throw errorIn(body);
  return { body, name: response.headers.get('Content-Disposition').match(/filename="?([^";]+)/)[1] };
}

export async function download(path, values) {
  toast('Preparing the file…');
  try {
    const { body, name } = await fetchFile(`${path}?${queryString(values)}`);
    const link = h('a', { href: URL.createObjectURL(body), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), keptFor);
    toast(`Downloaded ${name}`);
  } catch (error) {
    toastError(error);
  }
}
