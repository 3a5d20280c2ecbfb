// Figures as people read them.

const WHOLE = new Intl.NumberFormat('en');
const SHORT = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});
const CLOCK = new Intl.DateTimeFormat('en', {timeStyle: 'medium', hourCycle: 'h23'});
const SIZES = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

export const count = number => WHOLE.format(number);

export const short = number => SHORT.format(number);

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

export const percent = share => `${Math.floor(share * 100)}%`;

export const clock = epochMillis => CLOCK.format(epochMillis);

export function bytes(size) {
  const power = size < 1024 ? 0 : Math.floor(Math.log2(size) / 10);
  return `${(size / 1024 ** power).toFixed(power ? 1 : 0)} ${SIZES[power]}`;
}

export function time(millis) {
  if (millis < 1000) {
    return `${millis.toFixed(millis < 10 ? 1 : 0)} ms`;
  } else if (millis < 60_000) {
    return `${(millis / 1000).toFixed(1)} s`;
  }
  const minutes = Math.floor(millis / 60_000);
  return minutes < 60
    ? `${minutes} min ${Math.floor(millis / 1000) % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
