<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
	xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<groupId>dev.firn</groupId>
	<artifactId>firn</artifactId>
	<version>0.1.0-SNAPSHOT</version>
	<packaging>pom</packaging>
	<name>Firn</name>
	<description>64-bit, time-ordered ids for Spring Boot that never repeat.</description>

	<modules>
		<module>id-core</module>
		<module>id-spring-boot-autoconfigure</module>
		<module>id-spring-boot-starter</module>
		<module>id-test</module>
		<module>id-bom</module>
		<module>id-sample-app</module>
		<module>id-benchmarks</module>
	</modules>

	<properties>
		<maven.compiler.release>17</maven.compiler.release>
		<maven.compiler.parameters>true</maven.compiler.parameters>
		<project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
		<!-- Test JVMs live for seconds, so the optimising compiler costs more than it gives. -->
		<argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>

		<forks>2</forks>

		<!-- The published jars compile against the oldest supported Boot; the sample runs on the newest. -->
		<boot3.version>3.5.16</boot3.version>
		<boot4.version>4.2.0</boot4.version>
		<archunit.version>1.5.1</archunit.version>
		<curator.version>5.9.0</curator.version>
		<!-- The last Error Prone that runs on Java 17. -->
		<errorprone.version>2.42.0</errorprone.version>
		<!-- The last line on Jackson 2, which Boot 3.5 manages. -->
		<fabric8.version>7.9.0</fabric8.version>
		<jackson3.version>3.1.8</jackson3.version>
		<jqwik.version>1.9.3</jqwik.version>
		<jspecify.version>1.0.0</jspecify.version>
		<mybatis.version>3.5.19</mybatis.version>
		<mybatis-plus.version>3.5.18</mybatis-plus.version>
		<mybatis-starter.version>3.0.5</mybatis-starter.version>
		<nullaway.version>0.14.4</nullaway.version>
		<springdoc2.version>2.9.1</springdoc2.version>
		<swagger.version>2.2.47</swagger.version>

		<errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/.* -XepOpt:NullAway:OnlyNullMarked=true</errorprone>
	</properties>

	<build>
		<pluginManagement>
			<plugins>
				<plugin>
					<artifactId>maven-resources-plugin</artifactId>
					<version>3.3.1</version>
				</plugin>
				<plugin>
					<artifactId>maven-compiler-plugin</artifactId>
					<version>3.14.1</version>
					<configuration>
						<!-- Otherwise each new shape of string concatenation generates classes when it first runs. -->
						<compilerArgument>-XDstringConcat=inline</compilerArgument>
					</configuration>
				</plugin>
				<plugin>
					<artifactId>maven-install-plugin</artifactId>
					<version>3.1.4</version>
				</plugin>
				<plugin>
					<artifactId>maven-surefire-plugin</artifactId>
					<version>3.5.4</version>
					<configuration>
						<!-- Many tests mostly wait, for a server or a time-out. -->
						<forkCount>${forks}</forkCount>
					</configuration>
				</plugin>
				<plugin>
					<artifactId>maven-failsafe-plugin</artifactId>
					<version>3.5.4</version>
				</plugin>
				<plugin>
					<artifactId>maven-jar-plugin</artifactId>
					<version>3.4.2</version>
					<configuration>
						<archive>
							<manifestEntries>
								<Automatic-Module-Name>${module.name}</Automatic-Module-Name>
							</manifestEntries>
						</archive>
					</configuration>
				</plugin>
				<plugin>
					<artifactId>maven-source-plugin</artifactId>
					<version>3.3.1</version>
					<executions>
						<execution>
							<goals>
								<goal>jar-no-fork</goal>
							</goals>
						</execution>
					</executions>
				</plugin>
				<plugin>
					<artifactId>maven-javadoc-plugin</artifactId>
					<version>3.12.0</version>
					<configuration>
						<doclint>all,-missing</doclint>
						<quiet>true</quiet>
					</configuration>
					<executions>
						<execution>
							<goals>
								<goal>jar</goal>
							</goals>
						</execution>
					</executions>
				</plugin>
				<plugin>
					<artifactId>maven-dependency-plugin</artifactId>
					<version>3.8.1</version>
				</plugin>
				<!-- Mutation testing of the generator, guard and protocol: see docs/evidence.md. -->
				<plugin>
					<groupId>org.pitest</groupId>
					<artifactId>pitest-maven</artifactId>
					<version>1.22.1</version>
					<dependencies>
						<dependency>
							<groupId>org.pitest</groupId>
							<artifactId>pitest-junit5-plugin</artifactId>
							<version>1.2.3</version>
						</dependency>
					</dependencies>
					<configuration>
						<targetClasses>
							<param>dev.firn.id.SnowflakeGenerator</param>
							<param>dev.firn.id.Grant</param>
							<param>dev.firn.id.GrantSlot</param>
							<param>dev.firn.id.GrantProtocol</param>
							<param>dev.firn.id.ClockGuard</param>
							<param>dev.firn.id.Keeper</param>
							<param>dev.firn.id.StartUp</param>
							<param>dev.firn.id.Renewal</param>
							<param>dev.firn.id.Tenure</param>
							<param>dev.firn.id.LossReporter</param>
							<param>dev.firn.id.NumberPool</param>
							<param>dev.firn.id.FixedNumber</param>
							<param>dev.firn.id.BothClocks</param>
							<param>dev.firn.id.Runway</param>
						</targetClasses>
						<!-- Only the deterministic tests of this one package: those below it start servers. -->
						<targetTests>dev.firn.id.*Tests</targetTests>
						<excludedTestClasses>dev.firn.id.*.*,dev.firn.id.ArchitectureTests,dev.firn.id.RealThreadsTests,dev.firn.id.CloseDuringHeartbeatTests</excludedTestClasses>
						<jvmArgs>-Dhistories=300,-XX:TieredStopAtLevel=1</jvmArgs>
						<outputFormats>HTML,CSV</outputFormats>
					</configuration>
				</plugin>
				<!-- Published POMs lose their parent and BOM import, so a user's BOM alone picks versions. -->
				<plugin>
					<groupId>org.codehaus.mojo</groupId>
					<artifactId>flatten-maven-plugin</artifactId>
					<version>1.7.3</version>
					<configuration>
						<flattenMode>ossrh</flattenMode>
					</configuration>
					<executions>
						<execution>
							<phase>process-resources</phase>
							<goals>
								<goal>flatten</goal>
							</goals>
						</execution>
					</executions>
				</plugin>
			</plugins>
		</pluginManagement>
		<plugins>
			<plugin>
				<groupId>io.spring.javaformat</groupId>
				<artifactId>spring-javaformat-maven-plugin</artifactId>
				<version>0.0.48</version>
				<executions>
					<execution>
						<phase>validate</phase>
						<goals>
							<goal>validate</goal>
						</goals>
					</execution>
				</executions>
			</plugin>
		</plugins>
	</build>

	<profiles>
		<!-- Error Prone on all code and NullAway on main sources, unless -Dquick is given. -->
		<profile>
			<id>checks</id>
			<activation>
				<property>
					<name>!quick</name>
				</property>
			</activation>
			<build>
				<plugins>
					<plugin>
						<artifactId>maven-compiler-plugin</artifactId>
						<configuration>
							<showWarnings>true</showWarnings>
							<compilerArgs>
								<arg>-Werror</arg>
								<arg>-Xlint:rawtypes,unchecked</arg>
								<arg>-XDcompilePolicy=simple</arg>
								<arg>--should-stop=ifError=FLOW</arg>
							</compilerArgs>
							<annotationProcessorPaths>
								<path>
									<groupId>com.google.errorprone</groupId>
									<artifactId>error_prone_core</artifactId>
									<version>${errorprone.version}</version>
								</path>
								<path>
									<groupId>com.uber.nullaway</groupId>
									<artifactId>nullaway</artifactId>
									<version>${nullaway.version}</version>
								</path>
							</annotationProcessorPaths>
						</configuration>
						<executions>
							<execution>
								<id>default-compile</id>
								<configuration>
									<compilerArgs combine.children="append">
										<arg>${errorprone} -Xep:NullAway:ERROR -Xep:RequireExplicitNullMarking:ERROR</arg>
									</compilerArgs>
								</configuration>
							</execution>
							<execution>
								<id>default-testCompile</id>
								<configuration>
									<compilerArgs combine.children="append">
										<arg>${errorprone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
									</compilerArgs>
								</configuration>
							</execution>
						</executions>
					</plugin>
				</plugins>
			</build>
		</profile>
		<profile>
			<id>quick</id>
			<activation>
				<property>
					<name>quick</name>
				</property>
			</activation>
			<properties>
				<cyclonedx.skip>true</cyclonedx.skip>
				<maven.javadoc.skip>true</maven.javadoc.skip>
				<maven.source.skip>true</maven.source.skip>
				<spring-javaformat.skip>true</spring-javaformat.skip>
			</properties>
		</profile>
	</profiles>
</project>
