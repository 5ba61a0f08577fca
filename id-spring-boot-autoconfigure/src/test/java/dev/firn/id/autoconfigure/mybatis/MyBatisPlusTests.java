package dev.firn.id.autoconfigure.mybatis;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.incrementer.DefaultIdentifierGenerator;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import dev.firn.id.DecodedId;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.FirnSliceAutoConfiguration;
import dev.firn.id.autoconfigure.mybatis.plus.AssignIdAutoConfiguration;
import dev.firn.id.entity.SnowflakeId;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

import static dev.firn.id.autoconfigure.mybatis.Factories.assertRefused;
import static dev.firn.id.autoconfigure.mybatis.Factories.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class MyBatisPlusTests {

	private static final String ON = "firn.mybatis-plus.assign-id=true";

	private static final String ABOVE = "firn.layout.epoch=2010-01-01";

	private final Factories factories = new Factories();

	private final ApplicationContextRunner application = this.factories.plus(Olds.class);

	private static long insertOld(ApplicationContext context) {
		Old row = new Old();
		with(context, Olds.class, (mapper) -> mapper.insert(row));
		return row.id;
	}

	private static void assertMadeJustNow(DecodedId id, int number) {
		assertThat(id.node()).isEqualTo(number);
		assertThat(id.time()).isBetween(Instant.now().minusSeconds(300), Instant.now());
	}

	private static void assertFirns(ApplicationContext context, long id) {
		SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
		assertMadeJustNow(ids.layout().decode(id), ids.status().number());
	}

	/** This also holds the guard's idea of the old layout to the library. */
	@Test
	void withoutThePropertyNoExistingIdChanges() {
		this.application.run((context) -> {
			assertMadeJustNow(IdLayout.TWITTER.decode(insertOld(context)), Factories.OLD_NUMBER);
			assertMadeJustNow(IdLayout.TWITTER.decode(IdWorker.getId()), Factories.OLD_NUMBER);
		});
	}

	@Test
	void anAnnotatedKeyIsFirnsInSingleAndBatchedInserts() {
		this.factories.plus(News.class).run((context) -> {
			List<New> rows = Stream.generate(New::new).limit(3).toList();
			with(context, News.class, (mapper) -> mapper.insert(rows.get(0)));
			with(context, News.class, (mapper) -> mapper.insert(rows.subList(1, 3)));
			assertThat(rows).map((row) -> row.code)
				.containsExactlyInAnyOrderElementsOf(this.factories.storedIds())
				.allSatisfy((id) -> assertFirns(context, id));
		});
	}

	@Test
	void aColumnThatInsertsLeaveOutStaysUnset() {
		this.factories.plus(Skips.class).run((context) -> {
			Skip row = new Skip();
			with(context, Skips.class, (mapper) -> mapper.insert(row));
			assertThat(this.factories.storedIds()).containsExactly(row.code);
			assertThat(row.serial).isNull();
		});
	}

	@Test
	void anInsertThatReplacesTheBuiltInOneMustWriteTheKey() {
		this.factories.plus(Keyless.class).run((context) -> {
			assertThatException().isThrownBy(() -> with(context, Keyless.class, (mapper) -> mapper.insert(new New())))
				.withMessageContaining("New.code is not written by");
			assertThat(this.factories.storedIds()).isEmpty();
		});
	}

	@Test
	void takenOverIdsExceedTheOldOnes() {
		this.application.withPropertyValues("firn.mybatis-plus.assign-id= yes ", ABOVE).run((context) -> {
			assertThat(List.of(insertOld(context), IdWorker.getId())).allSatisfy((id) -> assertFirns(context, id))
				.allMatch((id) -> id > new DefaultIdentifierGenerator(31, 31).nextId(null));
			assertThat(this.factories.storedIds()).hasSize(1);
		});
	}

	@Test
	void takenOverIdsStayApartByZone() {
		this.application
			.withPropertyValues(ON, "firn.layout.preset=twitter", "firn.node.zone=new", "firn.node.zones.new=512-1023")
			.run((context) -> {
				long id = insertOld(context);
				assertFirns(context, id);
				assertThat(IdLayout.TWITTER.decode(id).node()).isBetween(512, 1023);
			});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			firn.layout.time-bits=41                                                    | needs ids that exceed
			firn.layout.preset=javascript                                               | needs ids that exceed
			firn.layout.preset=discord firn.node.zone=new firn.node.zones.new=512-1023  | needs ids that exceed
			firn.layout.epoch=2010-11-04T01:00:00Z                                      | needs ids that exceed
			firn.layout.preset=twitter                                                  | no zone that leaves
			firn.layout.preset=twitter firn.node.zone=all firn.node.zones.all=0-1023    | no zone that leaves
			""")
	void idsThatCouldMeetTheOldOnesAreRefusedBeforeTheLayoutIsRecorded(String properties, String message) {
		assertRefused(this.application.withPropertyValues(ON).withPropertyValues(properties.split(" ")), message,
				"firn.layout.epoch to 2010-01-01");
		this.application.withPropertyValues(ON, ABOVE).run((context) -> assertFirns(context, insertOld(context)));
	}

	@Test
	void aZoneThatHoldsTheConfiguredOldNumberIsRefused() {
		assertRefused(this.application.withPropertyValues(ON, "firn.layout.preset=twitter", "firn.node.zone=new",
				"firn.node.zones.new=34-99"), "holds number 34");
	}

	@Test
	void anApplicationsOwnGeneratorMeetsTheGuardBeforeAnEarlyInsert() {
		this.application.withPropertyValues(ON)
			.withBean(SnowflakeGenerator.class,
					() -> SnowflakeGenerator.builder().number(1).startupWait(Duration.ZERO).start())
			.withBean(EarlyInsert.class)
			.run((context) -> assertThat(context).getFailure().hasStackTraceContaining("needs ids that exceed"));
		assertThat(this.factories.storedIds()).isEmpty();
	}

	@Test
	void aTestSliceNeedsNoZone() {
		new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(FirnSliceAutoConfiguration.class, AssignIdAutoConfiguration.class))
			.withBean(SqlSessionFactory.class, () -> this.factories.plusFactory(Olds.class))
			.withPropertyValues(ON, "firn.layout.preset=twitter")
			.run((context) -> assertFirns(context, insertOld(context)));
	}

	@Test
	void disabledNeverFallsBackToTheOldIds() {
		this.application.withPropertyValues(ON, "firn.enabled=false")
			.run((context) -> assertThatException().isThrownBy(() -> insertOld(context))
				.withMessageContaining("firn.enabled=false"));
	}

	@Test
	void aTakeoverThatCannotWorkIsRefused() {
		ApplicationContextRunner firn = this.factories.firn().withPropertyValues(ON, ABOVE);
		assertRefused(firn.withClassLoader(new FilteredClassLoader("com.baomidou")), "needs MyBatis-Plus");
		assertRefused(
				firn.withBean(SqlSessionFactory.class, () -> this.factories.plainFactory(MyBatisTests.Items.class)),
				"finds no SqlSessionFactory bean of MyBatis-Plus");
		assertRefused(
				firn.withBean(SqlSessionFactory.class,
						() -> this.factories.plusFactory(Olds.class,
								(settings) -> settings.setIdentifierGenerator((row) -> 1L))),
				"would replace the application's IdentifierGenerator");
		assertRefused(this.factories.plus(Narrows.class).withPropertyValues(ON, ABOVE),
				"Narrow.id, which is of type Integer");
		assertRefused(this.factories.plus(Typeds.class).withPropertyValues(ON, ABOVE), "Add @SnowflakeId");
	}

	@ParameterizedTest
	@MethodSource
	void aMappingMistakeStopsStartUp(Class<?> mapper, String message) {
		assertRefused(this.factories.plus(mapper), message);
	}

	static Stream<Arguments> aMappingMistakeStopsStartUp() {
		return Stream.of(arguments(Autos.class, "IdType.INPUT"), arguments(Refers.class, "serial is not the key"),
				arguments(Unmappeds.class, "serial is not mapped"));
	}

	static class EarlyInsert {

		EarlyInsert(SqlSessionFactory factory) {
			try (SqlSession session = factory.openSession(true)) {
				session.getMapper(Olds.class).insert(new Old());
			}
		}

	}

	@TableName("item")
	static class Old {

		Long id;

	}

	interface Olds extends BaseMapper<Old> {

	}

	@TableName("item")
	static class New {

		@TableId("id")
		@SnowflakeId
		Long code;

	}

	interface News extends BaseMapper<New> {

	}

	@TableName("item")
	static class Skip extends New {

		@TableField(insertStrategy = FieldStrategy.NEVER)
		@SnowflakeId(nonKey = true)
		Long serial;

	}

	interface Skips extends BaseMapper<Skip> {

	}

	interface Keyless extends BaseMapper<New> {

		@Override
		@Insert("insert into item (name) values ('kettle')")
		int insert(New row);

	}

	static class Narrow {

		Integer id;

	}

	interface Narrows extends BaseMapper<Narrow> {

	}

	static class Typed {

		TypedIdHandlerTests.ItemId id;

	}

	interface Typeds extends BaseMapper<Typed> {

	}

	static class Auto {

		@TableId(type = IdType.AUTO)
		@SnowflakeId
		Long id;

	}

	interface Autos extends BaseMapper<Auto> {

	}

	static class Refer extends Old {

		@SnowflakeId
		Long serial;

	}

	interface Refers extends BaseMapper<Refer> {

	}

	static class Unmapped extends Old {

		@TableField(exist = false)
		@SnowflakeId(nonKey = true)
		Long serial;

	}

	interface Unmappeds extends BaseMapper<Unmapped> {

	}

}
