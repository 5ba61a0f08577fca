package dev.firn.id.autoconfigure.mybatis;

import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import org.apache.ibatis.session.SqlSessionFactory;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Generated and typed ids for every {@link SqlSessionFactory} bean. It stays on with
 * {@code firn.enabled=false}, so that an insert can say why it fails.
 */
@AutoConfiguration
@ConditionalOnClass(SqlSessionFactory.class)
public final class FirnMyBatisAutoConfiguration {

	FirnMyBatisAutoConfiguration() {
	}

	@Bean
	static FactoryPostProcessor firnSqlSessionFactoryPostProcessor(ConfigurableListableBeanFactory beans) {
		return new FactoryPostProcessor(beans);
	}

	@Bean
	MappedColumns firnInsertColumns(ConfigurableListableBeanFactory beans) {
		return () -> InsertColumns.in(beans);
	}

	@Bean
	InsertSurvey firnInsertSurvey(ConfigurableListableBeanFactory beans) {
		return new InsertSurvey(beans);
	}

	/** A factory reads its XML mappers as it is built, so handlers must come earlier. */
	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(org.mybatis.spring.boot.autoconfigure.ConfigurationCustomizer.class)
	static final class MyBatisStarter {

		@Bean
		org.mybatis.spring.boot.autoconfigure.ConfigurationCustomizer firnMyBatisTypeHandlers(
				ConfigurableListableBeanFactory beans) {
			return (configuration) -> TypedIdHandler.registerAll(beans, configuration);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer.class)
	static final class MyBatisPlusStarter {

		@Bean
		com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer firnMyBatisPlusTypeHandlers(
				ConfigurableListableBeanFactory beans) {
			return (configuration) -> TypedIdHandler.registerAll(beans, configuration);
		}

	}

}
