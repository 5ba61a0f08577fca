/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `firn_block` (
  `counter_name` varchar(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `format_version` int(11) NOT NULL,
  `id_step` int(11) NOT NULL,
  `id_offset` int(11) NOT NULL,
  `last_taken` bigint(20) NOT NULL,
  PRIMARY KEY (`counter_name`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `firn_block` (`counter_name`, `format_version`, `id_step`, `id_offset`, `last_taken`) VALUES ('invoices',1,1,0,5000000000);
INSERT INTO `firn_block` (`counter_name`, `format_version`, `id_step`, `id_offset`, `last_taken`) VALUES ('orders',1,1,0,2000);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `firn_namespace` (
  `namespace` varchar(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `format_version` int(11) NOT NULL,
  `layout` varchar(100) NOT NULL,
  PRIMARY KEY (`namespace`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `firn_namespace` (`namespace`, `format_version`, `layout`) VALUES ('orders',1,'v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `firn_node` (
  `namespace` varchar(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `node_number` int(11) NOT NULL,
  `format_version` int(11) NOT NULL,
  `record_version` bigint(20) NOT NULL,
  `ceiling_ms` bigint(20) NOT NULL,
  `holder` varchar(100) NOT NULL,
  `zone_name` varchar(64) DEFAULT NULL,
  `heartbeat_ms` bigint(20) NOT NULL,
  `released` tinyint(1) NOT NULL,
  PRIMARY KEY (`namespace`,`node_number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `firn_node` (`namespace`, `node_number`, `format_version`, `record_version`, `ceiling_ms`, `holder`, `zone_name`, `heartbeat_ms`, `released`) VALUES ('orders',7,1,-6619274618285024279,1748736000700,'orders-1/41','eu-west-1a',1748736000800,1);
INSERT INTO `firn_node` (`namespace`, `node_number`, `format_version`, `record_version`, `ceiling_ms`, `holder`, `zone_name`, `heartbeat_ms`, `released`) VALUES ('orders',8,1,-5600590366056647857,1748736020000,'caisse n°2 = 雪+100%/42',NULL,1748736000000,0);
INSERT INTO `firn_node` (`namespace`, `node_number`, `format_version`, `record_version`, `ceiling_ms`, `holder`, `zone_name`, `heartbeat_ms`, `released`) VALUES ('orders',9,1,-2550399400130970850,9223372036854775807,'firn_next_id()',NULL,1748736000000,0);
