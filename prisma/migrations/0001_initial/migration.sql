-- CreateEnum
CREATE TYPE "role" AS ENUM ('READ', 'UPLOAD', 'ADMIN');

-- CreateEnum
CREATE TYPE "dimension" AS ENUM ('CLUSTER', 'POOL', 'ZONE', 'NAMESPACE');

-- CreateTable
CREATE TABLE "clusters" (
    "name" TEXT NOT NULL,
    "settings" JSON NOT NULL DEFAULT '{}',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "clusters_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "snapshots" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "taken_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kubernetes_version" TEXT,
    "format" INTEGER NOT NULL,
    "salt" TEXT NOT NULL,
    "counts" JSON NOT NULL,
    "warnings" JSON NOT NULL,
    "chunk_count" INTEGER NOT NULL,
    "dump_bytes" BIGINT NOT NULL,
    "stored_bytes" BIGINT NOT NULL,
    "idempotency_key" TEXT,
    "upload_digest" TEXT,

    CONSTRAINT "snapshots_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "snapshot_chunks" (
    "snapshot_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "snapshot_chunks_pkey" PRIMARY KEY ("snapshot_id","position")
);

-- CreateTable
CREATE TABLE "plans" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "snapshot_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "question" TEXT NOT NULL,
    "result" TEXT,
    "release" TEXT NOT NULL,
    "settings" JSON NOT NULL,
    "request" BYTEA NOT NULL,
    "answer" BYTEA NOT NULL,

    CONSTRAINT "plans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" "role" NOT NULL,
    "clusters" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "samples" (
    "id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "taken_at" TIMESTAMPTZ(3) NOT NULL,
    "nodes" INTEGER NOT NULL,
    "pending_pods" INTEGER NOT NULL,

    CONSTRAINT "samples_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "group_totals" (
    "sample_id" UUID NOT NULL,
    "dimension" "dimension" NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT,
    "nodes" INTEGER,
    "resources" TEXT[],
    "allocatable" DOUBLE PRECISION[],
    "requested" DOUBLE PRECISION[],

    CONSTRAINT "group_totals_pkey" PRIMARY KEY ("sample_id","dimension","position")
);

-- CreateTable
CREATE TABLE "node_totals" (
    "snapshot_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "pool" TEXT,
    "zone" TEXT,
    "labels" JSONB NOT NULL,
    "resources" TEXT[],
    "allocatable" DOUBLE PRECISION[],
    "requested" DOUBLE PRECISION[],

    CONSTRAINT "node_totals_pkey" PRIMARY KEY ("snapshot_id","position")
);

-- CreateTable
CREATE TABLE "drain_checks" (
    "sample_id" UUID NOT NULL,
    "outcomes" JSON NOT NULL,
    "unrecovered" INTEGER NOT NULL,

    CONSTRAINT "drain_checks_pkey" PRIMARY KEY ("sample_id")
);

-- CreateTable
CREATE TABLE "watches" (
    "id" UUID NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "request" JSON NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "watches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "watch_results" (
    "watch_id" UUID NOT NULL,
    "sample_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "release" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "outcome" JSON NOT NULL,

    CONSTRAINT "watch_results_pkey" PRIMARY KEY ("watch_id","sample_id")
);

-- CreateIndex
CREATE INDEX "snapshots_cluster_name_taken_at_sequence_idx" ON "snapshots"("cluster_name", "taken_at" DESC, "sequence" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "snapshots_cluster_name_idempotency_key_key" ON "snapshots"("cluster_name", "idempotency_key");

-- CreateIndex
CREATE INDEX "plans_cluster_name_sequence_idx" ON "plans"("cluster_name", "sequence" DESC);

-- CreateIndex
CREATE INDEX "plans_snapshot_id_idx" ON "plans"("snapshot_id");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");

-- CreateIndex
CREATE INDEX "samples_cluster_name_taken_at_sequence_idx" ON "samples"("cluster_name", "taken_at" DESC, "sequence" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "watches_cluster_name_name_key" ON "watches"("cluster_name", "name");

-- CreateIndex
CREATE INDEX "watch_results_sample_id_idx" ON "watch_results"("sample_id");

-- AddForeignKey
ALTER TABLE "snapshots" ADD CONSTRAINT "snapshots_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "snapshot_chunks" ADD CONSTRAINT "snapshot_chunks_snapshot_id_fkey" FOREIGN KEY ("snapshot_id") REFERENCES "snapshots"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "plans" ADD CONSTRAINT "plans_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "plans" ADD CONSTRAINT "plans_snapshot_id_fkey" FOREIGN KEY ("snapshot_id") REFERENCES "snapshots"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "samples" ADD CONSTRAINT "samples_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "group_totals" ADD CONSTRAINT "group_totals_sample_id_fkey" FOREIGN KEY ("sample_id") REFERENCES "samples"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "node_totals" ADD CONSTRAINT "node_totals_snapshot_id_fkey" FOREIGN KEY ("snapshot_id") REFERENCES "snapshots"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "drain_checks" ADD CONSTRAINT "drain_checks_sample_id_fkey" FOREIGN KEY ("sample_id") REFERENCES "samples"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "watches" ADD CONSTRAINT "watches_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "watch_results" ADD CONSTRAINT "watch_results_watch_id_fkey" FOREIGN KEY ("watch_id") REFERENCES "watches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "watch_results" ADD CONSTRAINT "watch_results_sample_id_fkey" FOREIGN KEY ("sample_id") REFERENCES "samples"("id") ON DELETE CASCADE ON UPDATE CASCADE;
