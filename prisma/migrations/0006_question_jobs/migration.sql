-- CreateEnum
CREATE TYPE "question_job_state" AS ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED');

-- CreateTable
CREATE TABLE "question_jobs" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "snapshot_id" UUID NOT NULL,
    "owner" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "state" "question_job_state" NOT NULL DEFAULT 'QUEUED',
    "settings" JSON NOT NULL,
    "asked_version" TEXT,
    "request" BYTEA,
    "parts" INTEGER NOT NULL,
    "answer" BYTEA,
    "outline" JSON,
    "error" JSON,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "ended_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "question_jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "job_steps" (
    "job_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "alive_at" TIMESTAMPTZ(3),
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "output" BYTEA,

    CONSTRAINT "job_steps_pkey" PRIMARY KEY ("job_id","position")
);

-- CreateIndex
CREATE INDEX "question_jobs_owner_sequence_idx" ON "question_jobs"("owner", "sequence" DESC);

-- AddForeignKey
ALTER TABLE "question_jobs" ADD CONSTRAINT "question_jobs_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "job_steps" ADD CONSTRAINT "job_steps_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "question_jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
