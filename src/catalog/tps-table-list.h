/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The catalogue's tables: TABLE (schema, folder) is compiled from data/FOLDER/NAME.csv, where NAME
 * is the schema's with dashes for underscores. A table comes after those that it links to. */

TABLE (tps_architecture_schema, "catalog")
TABLE (tps_card_schema, "catalog")
TABLE (tps_model_schema, "catalog")
TABLE (tps_standing_schema, "catalog")
TABLE (tps_measurement_schema, "catalog")
TABLE (tps_host_schema, "catalog")
TABLE (tps_task_schema, "catalog")
TABLE (tps_downloads_schema, "catalog")
TABLE (tps_benchmark_schema, "catalog")
TABLE (tps_score_source_schema, "catalog")
TABLE (tps_score_schema, "catalog")
TABLE (tps_quality_schema, "catalog")
TABLE (tps_loss_schema, "catalog")
TABLE (tps_card_price_schema, "market")
TABLE (tps_memory_price_schema, "market")
TABLE (tps_rental_schema, "market")
TABLE (tps_api_price_schema, "market")
TABLE (tps_electricity_schema, "market")
TABLE (tps_rate_schema, "market")
TABLE (tps_factor_schema, "engine")
TABLE (tps_evidence_schema, "engine")
TABLE (tps_constant_schema, "engine")
TABLE (tps_accuracy_schema, "engine")
