import { Module } from '@nestjs/common';
import { ScrubJob } from './scrub.job.js';
import { ScrubbingRepository } from './scrubbing.repository.js';

@Module({ providers: [ScrubbingRepository, ScrubJob] })
export class ScrubbingModule {}
