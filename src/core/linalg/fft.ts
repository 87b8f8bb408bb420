/** The squared sizes of the discrete Fourier transform of `signal`, whose length is a power of 2. */
export function powerSpectrum(signal: Float64Array): Float64Array {
  const { length } = signal;
  const [real, imaginary] = [new Float64Array(length), new Float64Array(length)];
  for (let i = 0, reversed = 0; i < length; i++) {
    real[reversed] = signal[i];
    // Counts upwards with the bits in reverse order.
    let bit = length >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed |= bit;
  }
  for (let half = 1; half < length; half *= 2) {
    const [stepCos, stepSin] = [Math.cos(Math.PI / half), -Math.sin(Math.PI / half)];
    for (let start = 0; start < length; start += 2 * half) {
      for (let i = start, cos = 1, sin = 0; i < start + half; i++) {
        const turnedReal = cos * real[i + half] - sin * imaginary[i + half];
        const turnedImaginary = sin * real[i + half] + cos * imaginary[i + half];
        real[i + half] = real[i] - turnedReal;
        imaginary[i + half] = imaginary[i] - turnedImaginary;
        real[i] += turnedReal;
        imaginary[i] += turnedImaginary;
        const next = cos * stepCos - sin * stepSin;
        sin = sin * stepCos + cos * stepSin;
        cos = next;
      }
    }
  }
  return real.subarray(0, length / 2 + 1).map((part, k) => part ** 2 + imaginary[k] ** 2);
}
