package dev.firn.id.autoconfigure.mybatis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.UUID;
import java.util.function.Consumer;

import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.ObjectTypeHandler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

/** What depends on the database and its driver: UUID columns, and upserts. */
class MyBatisServersIT {

	private static final String UPSERT = "insert into parcel (id, item) values (#{id}, #{item}) on conflict (item) do update set sent = true";

	private static final String READ_BACK = "select id from parcel where item = #{item} for update";

	private static PostgresServer postgres;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		postgres = PostgresServer.start();
	}

	@AfterAll
	static void stopServer() {
		if (postgres != null) {
			postgres.close();
		}
	}

	private static Factories onPostgres() {
		return new Factories(new DriverManagerDataSource(postgres.url(), postgres.user(), postgres.password()));
	}

	@Test
	void theManualReadsTheKeyOfAnUpsertBack() throws IOException {
		assertThat(Files.readString(Path.of("../docs/persistence.md"))).contains(UPSERT, READ_BACK);
		Factories factories = onPostgres();
		factories.sql().execute("create table parcel (id bigint primary key, item text unique, sent boolean)");
		run(factories, Parcels.class, (mapper) -> {
			Parcel inserted = new Parcel();
			Parcel updated = new Parcel();
			mapper.save(inserted);
			mapper.save(updated);
			assertThat(factories.sql().queryForObject("select id from parcel where sent", Long.class))
				.isEqualTo(inserted.id)
				.isEqualTo(updated.id);
		});
	}

	@Test
	void aUuidIsStoredAndReadOnPostgres() {
		assertUuidsWork(onPostgres(), "bytea");
	}

	@Test
	void aUuidIsStoredAndReadOnH2() {
		assertUuidsWork(new Factories(), "binary(16)");
	}

	@Test
	void aUuidIsStoredAndReadOnMariaDb() {
		MariaDbServer.assumeInstalled();
		try (MariaDbServer server = MariaDbServer.start()) {
			for (String url : new String[] { server.url(server.createDatabase()),
					server.url(server.createDatabase()).replace("jdbc:mariadb", "jdbc:mysql") }) {
				assertUuidsWork(new Factories(new DriverManagerDataSource(url, server.user(), server.password())),
						"binary(16)");
			}
		}
	}

	private static void assertUuidsWork(Factories factories, String binary) {
		factories.sql().execute("create table scan (id uuid primary key, chars char(36), bytes " + binary + ")");
		run(factories, Scans.class, (mapper) -> {
			Scan scan = new Scan();
			mapper.insertThrice(scan);
			assertThat(scan.id.version()).isEqualTo(7);
			assertThat(factories.sql().queryForObject("select id from scan", String.class))
				.isEqualTo(scan.id.toString());
			for (String column : new String[] { "id", "chars", "bytes" }) {
				assertThat(mapper.find(column, scan.id).id).as(column).isEqualTo(scan.id);
			}
			Scan plus = new Scan();
			mapper.insert(plus);
			assertThat(mapper.selectById(plus.id).id).isEqualTo(plus.id).isNotNull();
			assertThat(mapper.find("bytes", plus.id)).isNull();
		});
	}

	/** The starters register the application's handlers after their customizers. */
	@Test
	@SuppressWarnings({ "unchecked", "rawtypes" })
	void anApplicationsOwnHandlerGoesOnDecidingWhatIsStored() {
		Factories factories = new Factories();
		factories.plain(TypedIdHandlerTests.Nothing.class).run((context) -> {
			Configuration configuration = context.getBean(SqlSessionFactory.class).getConfiguration();
			configuration.getTypeHandlerRegistry().register((Class) UUID.class, JdbcType.CHAR, new WithoutHyphens());
			configuration.addMapper(Names.class);
			Scan scan = new Scan();
			Factories.with(context, Names.class, (mapper) -> mapper.insert(scan));
			assertThat(factories.sql().queryForObject("select name from item", String.class))
				.isEqualTo(scan.id.toString().replace("-", ""));
		});
	}

	/** Adds the mapper once the factory is a bean, as Spring does. */
	private static <M> void run(Factories factories, Class<M> mapper, Consumer<M> test) {
		factories.plus(TypedIdHandlerTests.Nothing.class).run((context) -> {
			context.getBean(SqlSessionFactory.class).getConfiguration().addMapper(mapper);
			Factories.with(context, mapper, (it) -> {
				test.accept(it);
				return null;
			});
		});
	}

	static class Parcel {

		@SnowflakeId
		Long id;

		String item = "kettle";

	}

	interface Parcels {

		@Insert(UPSERT)
		void upsert(Parcel parcel);

		@Select(READ_BACK)
		Long idOf(String item);

		default void save(Parcel parcel) {
			upsert(parcel);
			parcel.id = idOf(parcel.item);
		}

	}

	@TableName("scan")
	static class Scan {

		@UuidV7Id
		UUID id;

	}

	interface Scans extends BaseMapper<Scan> {

		@Insert("insert into scan values (#{id}, #{id,jdbcType=CHAR}, #{id,jdbcType=BINARY})")
		void insertThrice(Scan scan);

		@Select("select ${column} as id from scan where id = #{id}")
		Scan find(@Param("column") String column, @Param("id") UUID id);

	}

	interface Names {

		@Insert("insert into item (name) values (#{id})")
		int insert(Scan scan);

	}

	static class WithoutHyphens extends ObjectTypeHandler {

		@Override
		public void setNonNullParameter(PreparedStatement statement, int index, Object uuid, JdbcType type)
				throws SQLException {
			statement.setString(index, uuid.toString().replace("-", ""));
		}

	}

}
