package dev.firn.id.benchmarks.database;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.MybatisSqlSessionFactoryBuilder;
import com.baomidou.mybatisplus.core.incrementer.DefaultIdentifierGenerator;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.mybatis.FirnMyBatisAutoConfiguration;
import dev.firn.id.autoconfigure.mybatis.plus.AssignIdAutoConfiguration;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.servers.PostgresServer;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.ListStatistics;

import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Inserts batches through MyBatis-Plus, with its own ids and with Firn's in turn. Its own
 * go through a factory that is no bean, so they pay nothing for Firn's plug-in.
 */
@ImportAutoConfiguration({ DataSourceAutoConfiguration.class, FirnAutoConfiguration.class,
		FirnMyBatisAutoConfiguration.class, AssignIdAutoConfiguration.class })
public final class PlusInserts {

	private static final int BATCH = 1_000;

	private PlusInserts() {
	}

	public static void main(String[] args) {
		boolean brief = List.of(args).contains("--brief");
		try (PostgresServer postgres = PostgresServer.start();
				ConfigurableApplicationContext application = new SpringApplicationBuilder(PlusInserts.class)
					.properties("spring.datasource.url=" + postgres.url() + "?reWriteBatchedInserts=true",
							"spring.datasource.username=" + postgres.user(), "firn.mybatis-plus.assign-id=true",
							"firn.layout.epoch=2010-01-01", "spring.main.banner-mode=off", "logging.level.root=warn")
					.run()) {
			DataSource database = application.getBean(DataSource.class);
			SqlSessionFactory firn = application.getBean(SqlSessionFactory.class);
			List<Way<?>> ways = List.of(
					new Way<>("MyBatis-Plus's own `ASSIGN_ID`", "own", factory(database, Owns.class), Owns.class,
							Own::new),
					new Way<>("`ASSIGN_ID`, taken over", "taken", firn, Takens.class, Taken::new),
					new Way<>("`@SnowflakeId`", "annotated", firn, Annotateds.class, Annotated::new));
			race(new JdbcTemplate(database), ways, brief ? 1 : 100, brief ? 3 : 200);
			Table table = new Table("Key", "Thousand rows/s", "This ÷ its own");
			Rate own = ways.get(0).rate();
			ways.forEach((way) -> table.row(way.label(), way.rate().inThousands(), way.equals(ways.get(0)) ? ""
					: Table.ratio(way.rate().mean(), way.rate().error(), own.mean(), own.error())));
			System.out.println(table);
		}
	}

	@Bean
	static SqlSessionFactory firnFactory(DataSource database) {
		return factory(database, Takens.class, Annotateds.class);
	}

	private static SqlSessionFactory factory(DataSource database, Class<?>... mappers) {
		MybatisConfiguration configuration = new MybatisConfiguration(
				new Environment("benchmark", new JdbcTransactionFactory(), database));
		GlobalConfigUtils.getGlobalConfig(configuration).setIdentifierGenerator(new DefaultIdentifierGenerator(1, 1));
		Stream.of(mappers).forEach(configuration::addMapper);
		return new MybatisSqlSessionFactoryBuilder().build(configuration);
	}

	private static void race(JdbcTemplate sql, List<Way<?>> ways, int warmUps, int measured) {
		ways.forEach((way) -> sql.execute("create table " + way.table() + " (id bigint primary key, item text)"));
		List<Way<?>> order = new ArrayList<>(ways);
		for (int round = -warmUps; round < measured; round++) {
			Collections.shuffle(order);
			for (Way<?> way : order) {
				double seconds = way.insertBatch();
				if (round >= 0) {
					way.seconds().addValue(seconds);
				}
			}
		}
		for (Way<?> way : ways) {
			Integer rows = sql.queryForObject("select count(*) from " + way.table(), Integer.class);
			if (rows == null || rows != (warmUps + measured) * BATCH) {
				throw new IllegalStateException("The table " + way.table() + " has " + rows + " rows.");
			}
		}
	}

	private record Way<T>(String label, String table, SqlSessionFactory factory, Class<? extends BaseMapper<T>> mapper,
			Supplier<T> row, ListStatistics seconds) {

		Way(String label, String table, SqlSessionFactory factory, Class<? extends BaseMapper<T>> mapper,
				Supplier<T> row) {
			this(label, table, factory, mapper, row, new ListStatistics());
		}

		double insertBatch() {
			long began = System.nanoTime();
			try (SqlSession session = this.factory.openSession(ExecutorType.BATCH)) {
				BaseMapper<T> rows = session.getMapper(this.mapper);
				Stream.generate(this.row).limit(BATCH).forEach(rows::insert);
				session.commit();
			}
			return (System.nanoTime() - began) / 1e9;
		}

		Rate rate() {
			return Rate.of(BATCH, this.seconds);
		}

	}

	@TableName("own")
	static class Own {

		@Nullable Long id;

		String item = "kettle";

	}

	@TableName("taken")
	static final class Taken extends Own {

	}

	@TableName("annotated")
	static final class Annotated {

		@SnowflakeId
		@Nullable Long id;

		String item = "kettle";

	}

	interface Owns extends BaseMapper<Own> {

	}

	interface Takens extends BaseMapper<Taken> {

	}

	interface Annotateds extends BaseMapper<Annotated> {

	}

}
