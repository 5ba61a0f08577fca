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
INSERT INTO `firn_ticket` (`entry_name`, `format_version`, `id_step`, `id_offset`, `server_id`) VALUES ('offset-1',1,3,1,8314067776430525903);
INSERT INTO `firn_ticket` (`entry_name`, `format_version`, `id_step`, `id_offset`, `server_id`) VALUES ('offset-2',1,3,2,-746455608038852796);
INSERT INTO `firn_ticket` (`entry_name`, `format_version`, `id_step`, `id_offset`, `server_id`) VALUES ('self',1,3,2,-746455608038852796);
