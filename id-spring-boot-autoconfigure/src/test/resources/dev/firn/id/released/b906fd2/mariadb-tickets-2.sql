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
INSERT INTO `firn_block` (`counter_name`, `format_version`, `id_step`, `id_offset`, `last_taken`) VALUES ('orders',1,3,2,29);
INSERT INTO `firn_block` (`counter_name`, `format_version`, `id_step`, `id_offset`, `last_taken`) VALUES ('shipments',1,3,2,2);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `firn_receipt` (
  `counter_name` varchar(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `node_id` bigint(20) NOT NULL,
  `format_version` int(11) NOT NULL,
  `last_taken` bigint(20) NOT NULL,
  `lifted_to` bigint(20) NOT NULL,
  `heartbeat_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`counter_name`,`node_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `firn_receipt` (`counter_name`, `node_id`, `format_version`, `last_taken`, `lifted_to`, `heartbeat_ms`) VALUES ('shipments',6907248953606094298,1,2,0,1798613145644);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `firn_ticket` (
  `entry_name` varchar(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `format_version` int(11) NOT NULL,
  `id_step` int(11) NOT NULL,
  `id_offset` int(11) NOT NULL,
  `server_id` bigint(20) NOT NULL,
  PRIMARY KEY (`entry_name`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `firn_ticket` (`entry_name`, `format_version`, `id_step`, `id_offset`, `server_id`) VALUES ('offset-1',1,3,1,-9098293421842371581);
INSERT INTO `firn_ticket` (`entry_name`, `format_version`, `id_step`, `id_offset`, `server_id`) VALUES ('offset-2',1,3,2,4567236478397198292);
INSERT INTO `firn_ticket` (`entry_name`, `format_version`, `id_step`, `id_offset`, `server_id`) VALUES ('self',1,3,2,4567236478397198292);
