package dev.firn.id.autoconfigure;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.persistence.hibernate.FirnJpaAutoConfiguration;
import dev.firn.id.entity.BlockId;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.servers.PgBouncer;
import dev.firn.id.servers.PostgresServer;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

import static org.assertj.core.api.Assertions.assertThat;

/** 2,000 transactions of 20 rows, from far more threads than the pool has connections. */
class BusyPoolIT {

	@AutoClose
	private static PostgresServer server;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start();
	}

	@ParameterizedTest
	@ValueSource(ints = { 10, 1 })
	void platformThreadsAreNeverRefused(int poolSize) {
		assertNoRefusal(server.url(server.createDatabase()), poolSize, Executors.newFixedThreadPool(200));
	}

	@Test
	@EnabledForJreRange(min = JRE.JAVA_21)
	void virtualThreadsAreNeverRefused() throws ReflectiveOperationException {
		assertNoRefusal(server.url(server.createDatabase()), 10,
				(ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
	}

	@Test
	void norAreThreadsBehindPgBouncer() throws Exception {
		PgBouncer.assumeInstalled();
		try (PgBouncer bouncer = PgBouncer.start(server, 20)) {
			assertNoRefusal(bouncer.url(server.createDatabase()), 10, Executors.newFixedThreadPool(200));
		}
	}

	@Test
	void springsLazyProxyIsSeenThrough() throws SQLException {
		try (HikariDataSource pool = new HikariDataSource()) {
			pool.setJdbcUrl(Applications.newDatabase());
			pool.setMaximumPoolSize(1);
			JdbcBlockStore store = new JdbcBlockStore(new LazyConnectionDataSourceProxy(pool));
			store.take("lines", 1, 1);
			Connection held = pool.getConnection();
			try (held) {
				assertThat(store.take("lines", 1, 1).first()).isEqualTo(2);
			}
		}
	}

	private static void assertNoRefusal(String url, int poolSize, ExecutorService threads) {
		Applications
			.withDatabase("spring.datasource.url=" + url, "spring.datasource.username=" + server.user(),
					"spring.datasource.hikari.maximum-pool-size=" + poolSize,
					// On a slow machine, the last thread's own wait must not pass for a
					// refusal.
					"spring.datasource.hikari.connection-timeout=120000")
			.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class, FirnJpaAutoConfiguration.class))
			.withUserConfiguration(Persistence.class)
			.run((context) -> {
				EntityManagerFactory jpa = context.getBean(EntityManagerFactory.class);
				List<CompletableFuture<Boolean>> saved = Stream
					.generate(() -> CompletableFuture.runAsync(() -> save(jpa), threads)
						.handle((nothing, failure) -> failure == null))
					.limit(2_000)
					.toList();
				assertThat(saved.stream().filter((it) -> !it.join()).count()).as("refused transactions").isZero();
				assertThat(context.getBean(SnowflakeGenerator.class).status().counts().renewalFailures()).isZero();
			});
		threads.shutdown();
	}

	private static void save(EntityManagerFactory jpa) {
		jpa.unwrap(SessionFactory.class)
			.inTransaction((entities) -> Stream.generate(Line::new).limit(20).forEach(entities::persist));
	}

	static class Persistence {

		@Bean
		LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource dataSource) {
			LocalContainerEntityManagerFactoryBean unit = new LocalContainerEntityManagerFactoryBean();
			unit.setDataSource(dataSource);
			unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
			unit.setManagedTypes(PersistenceManagedTypes.of(Line.class.getName()));
			unit.setJpaPropertyMap(Map.of("hibernate.hbm2ddl.auto", "create-only"));
			return unit;
		}

	}

	@Entity(name = "line")
	static class Line {

		@Id
		@BlockId("lines")
		Long id;

	}

}
