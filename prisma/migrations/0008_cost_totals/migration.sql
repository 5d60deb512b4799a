-- CreateTable
CREATE TABLE "cost_totals" (
    "sample_id" UUID NOT NULL,
    "dimension" "dimension" NOT NULL,
    "row_count" INTEGER NOT NULL,
    "figures" JSON NOT NULL,

    CONSTRAINT "cost_totals_pkey" PRIMARY KEY ("sample_id","dimension")
);

-- AddForeignKey
ALTER TABLE "cost_totals" ADD CONSTRAINT "cost_totals_sample_id_fkey" FOREIGN KEY ("sample_id") REFERENCES "samples"("id") ON DELETE CASCADE ON UPDATE CASCADE;
