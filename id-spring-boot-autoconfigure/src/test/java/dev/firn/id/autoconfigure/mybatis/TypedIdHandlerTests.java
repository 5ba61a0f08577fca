package dev.firn.id.autoconfigure.mybatis;

import java.io.StringReader;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdTypes;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.builder.xml.XMLConfigBuilder;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.type.TypeHandler;
import org.junit.jupiter.api.Test;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;

class TypedIdHandlerTests {

	private final Factories factories = new Factories();

	private final ApplicationContextRunner application = this.factories.firn()
		.withBean(IdTypes.class, () -> new IdTypes(ItemId.class));

	@Test
	void aFactoryBuiltByHandGetsAHandler() {
		this.application.withBean(SqlSessionFactory.class, () -> this.factories.plainFactory(Nothing.class))
			.run((context) -> {
				context.getBean(SqlSessionFactory.class).getConfiguration().addMapper(Echo.class);
				for (ItemId id : new ItemId[] { new ItemId(Long.MAX_VALUE), new ItemId(0), null }) {
					assertThat(Factories.<Echo, ItemId>with(context, Echo.class, (mapper) -> mapper.echo(id)))
						.isEqualTo(id);
				}
			});
	}

	@Test
	void oneFromTheApplicationsXmlIsKept() {
		Configuration configuration = new XMLConfigBuilder(new StringReader("""
				<!DOCTYPE configuration PUBLIC "-//mybatis.org//DTD Config 3.0//EN" "mybatis-3-config.dtd">
				<configuration><typeHandlers>
				<typeHandler javaType="%s" handler="dev.firn.id.autoconfigure.mybatis.TypedIdHandler"/>
				</typeHandlers></configuration>""".formatted(ItemId.class.getName()))).parse();
		TypeHandler<?> own = configuration.getTypeHandlerRegistry().getTypeHandler(ItemId.class);
		assertThat(own).isInstanceOf(TypedIdHandler.class);
		this.application.withBean(SqlSessionFactory.class, () -> new SqlSessionFactoryBuilder().build(configuration))
			.run((context) -> assertThat(context.getBean(SqlSessionFactory.class)
				.getConfiguration()
				.getTypeHandlerRegistry()
				.getTypeHandler(ItemId.class)).isSameAs(own));
	}

	record ItemId(long value) implements TypedId {
	}

	interface Nothing {

	}

	interface Echo {

		@Select("select cast(#{id} as bigint)")
		ItemId echo(ItemId id);

	}

}
