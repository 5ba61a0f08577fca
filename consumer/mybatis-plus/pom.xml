<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
	xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<parent>
		<groupId>com.example</groupId>
		<artifactId>consumer</artifactId>
		<version>1</version>
	</parent>

	<artifactId>mybatis-plus</artifactId>
	<description>A MyBatis-Plus application: with its starter on Boot 3, and with a factory of its own on Boot 4.</description>

	<properties>
		<mybatis-plus.version>3.5.18</mybatis-plus.version>
	</properties>

	<dependencies>
		<dependency>
			<groupId>com.h2database</groupId>
			<artifactId>h2</artifactId>
			<scope>runtime</scope>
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
			<dependencies>
				<dependency>
					<groupId>com.baomidou</groupId>
					<artifactId>mybatis-plus-spring-boot3-starter</artifactId>
					<version>${mybatis-plus.version}</version>
				</dependency>
			</dependencies>
		</profile>
		<profile>
			<id>boot4</id>
			<activation>
				<property>
					<name>boot</name>
					<value>!3.5</value>
				</property>
			</activation>
			<dependencies>
				<dependency>
					<groupId>com.baomidou</groupId>
					<artifactId>mybatis-plus</artifactId>
					<version>${mybatis-plus.version}</version>
				</dependency>
				<dependency>
					<groupId>org.mybatis</groupId>
					<artifactId>mybatis-spring</artifactId>
					<version>4.1.0</version>
				</dependency>
				<dependency>
					<groupId>org.springframework.boot</groupId>
					<artifactId>spring-boot-starter-jdbc</artifactId>
				</dependency>
			</dependencies>
		</profile>
	</profiles>
</project>
