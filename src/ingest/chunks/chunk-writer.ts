import type { KubeObject } from '../../engine/kubernetes/index.js';
import { ChunkEncoder } from './chunk-encoder.js';

/** Cuts a stream of objects into chunks. Each is compressed on another thread while the next is being filled. */
export class ChunkWriter {
  private encoder = new ChunkEncoder();
  private readonly finishing: Promise<Uint8Array>[] = [];

  constructor(private readonly onChunk: (chunk: Uint8Array) => void | Promise<void>) {}

  add(object: KubeObject): void {
    this.encoder.add(object);
    if (this.encoder.isFull) this.cut();
  }

  /** Hands over the full chunks but the newest, which may still be compressing. */
  async drain(): Promise<void> {
    await this.handOver(this.finishing.length - 1);
  }

  async end(): Promise<void> {
    if (!this.encoder.isEmpty) this.cut();
    await this.handOver(this.finishing.length);
  }

  private cut(): void {
    this.finishing.push(this.encoder.finish());
    this.encoder = new ChunkEncoder();
  }

  private async handOver(count: number): Promise<void> {
    for (const chunk of this.finishing.splice(0, count)) await this.onChunk(await chunk);
  }
}
