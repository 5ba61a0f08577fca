package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

import javax.sql.DataSource;

import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.MybatisSqlSessionFactoryBuilder;
import com.baomidou.mybatisplus.core.config.GlobalConfig;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.SchemesAutoConfiguration;
import dev.firn.id.autoconfigure.mybatis.plus.AssignIdAutoConfiguration;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

/** Applications with a database of their own, and factories that are built by hand. */
final class Factories {

	/** What datacenter 1 and worker 2 come to. */
	static final int OLD_NUMBER = 34;

	private final DataSource database;

	Factories() {
		this(new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1"));
		sql().execute("create table item (id bigint auto_increment primary key, name varchar(40), serial bigint)");
	}

	Factories(DataSource database) {
		this.database = database;
	}

	JdbcTemplate sql() {
		return new JdbcTemplate(this.database);
	}

	List<Long> storedIds() {
		return sql().queryForList("select id from item", Long.class);
	}

	ApplicationContextRunner firn() {
		return new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, SchemesAutoConfiguration.class,
					FirnMyBatisAutoConfiguration.class, AssignIdAutoConfiguration.class))
			.withBean(DataSource.class, () -> this.database);
	}

	ApplicationContextRunner plain(Class<?> mapper) {
		return firn().withBean(SqlSessionFactory.class, () -> plainFactory(mapper));
	}

	SqlSessionFactory plainFactory(Class<?> mapper) {
		Configuration configuration = new Configuration(environment());
		configuration.addMapper(mapper);
		return new SqlSessionFactoryBuilder().build(configuration);
	}

	ApplicationContextRunner plus(Class<?> mapper) {
		return firn().withBean(SqlSessionFactory.class, () -> plusFactory(mapper));
	}

	SqlSessionFactory plusFactory(Class<?> mapper) {
		return plusFactory(mapper, (settings) -> {
		});
	}

	SqlSessionFactory plusFactory(Class<?> mapper, Consumer<GlobalConfig> change) {
		MybatisConfiguration configuration = new MybatisConfiguration(environment());
		GlobalConfig settings = GlobalConfigUtils.getGlobalConfig(configuration);
		settings.getSequence().setDatacenterId(1L);
		settings.getSequence().setWorkerId(2L);
		change.accept(settings);
		configuration.addMapper(mapper);
		return new MybatisSqlSessionFactoryBuilder().build(configuration);
	}

	private Environment environment() {
		return new Environment("test", new JdbcTransactionFactory(), this.database);
	}

	static <M, R> R with(ApplicationContext context, Class<M> mapper, Function<M, R> work) {
		try (SqlSession session = context.getBean(SqlSessionFactory.class).openSession(true)) {
			return work.apply(session.getMapper(mapper));
		}
	}

	static void assertRefused(ApplicationContextRunner application, String... words) {
		application.run((context) -> {
			assertThat(context).hasFailed();
			Throwable failure = context.getStartupFailure();
			assertThat((failure instanceof StartRefusedException) ? failure : failure.getCause())
				.hasStackTraceContaining(StartRefusedException.class.getName())
				.hasMessageContainingAll(words);
		});
	}

}
