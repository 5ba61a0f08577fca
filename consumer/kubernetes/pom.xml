<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
	xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<parent>
		<groupId>com.example</groupId>
		<artifactId>consumer</artifactId>
		<version>1</version>
	</parent>

	<artifactId>kubernetes</artifactId>
	<description>An application with no database, whose ledger is in Kubernetes Leases.</description>

	<properties>
		<fabric8.version>8.0.0</fabric8.version>
	</properties>

	<dependencies>
		<dependency>
			<groupId>io.fabric8</groupId>
			<artifactId>kubernetes-client</artifactId>
			<version>${fabric8.version}</version>
		</dependency>
		<dependency>
			<groupId>dev.firn</groupId>
			<artifactId>id-core</artifactId>
			<version>${firn.version}</version>
			<scope>test</scope>
			<type>test-jar</type>
		</dependency>
	</dependencies>

	<profiles>
		<profile>
			<id>boot3</id>
			<activation>
				<property>
					<name>boot</name>
					<value>3.5</value>
				</property>
			</activation>
			<properties>
				<fabric8.version>7.9.0</fabric8.version>
			</properties>
		</profile>
	</profiles>
</project>
