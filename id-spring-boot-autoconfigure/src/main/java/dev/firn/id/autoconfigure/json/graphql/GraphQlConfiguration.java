package dev.firn.id.autoconfigure.json.graphql;

import dev.firn.id.autoconfigure.json.BeanReplacer;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import dev.firn.id.autoconfigure.typed.KeyRegistration;
import graphql.GraphqlErrorBuilder;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLObjectType;
import graphql.schema.idl.SchemaDirectiveWiring;
import graphql.schema.idl.SchemaDirectiveWiringEnvironment;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.graphql.data.pagination.CursorStrategy;
import org.springframework.graphql.data.pagination.EncodingCursorStrategy;
import org.springframework.graphql.execution.DataFetcherExceptionResolver;
import org.springframework.graphql.execution.ErrorType;
import org.springframework.graphql.execution.RuntimeWiringConfigurer;
import org.springframework.graphql.execution.SelfDescribingDataFetcher;

/** Typed ids in the arguments and cursors of Spring for GraphQL. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(SelfDescribingDataFetcher.class)
public final class GraphQlConfiguration {

	/** A directive wiring that is registered without a name is called for every field. */
	@Bean
	RuntimeWiringConfigurer firnGraphQlArguments(IdForms forms) {
		return (wiring) -> wiring.directiveWiring(new SchemaDirectiveWiring() {
			@Override
			public GraphQLFieldDefinition onField(SchemaDirectiveWiringEnvironment<GraphQLFieldDefinition> field) {
				if (field.getFieldsContainer() instanceof GraphQLObjectType && GraphQlArguments
					.around(field.getFieldDataFetcher(), forms) instanceof GraphQlArguments reading) {
					field.setFieldDataFetcher(reading);
				}
				return field.getElement();
			}
		});
	}

	/** It comes after the application's own resolvers, which may word the answer. */
	@Bean
	DataFetcherExceptionResolver firnGraphQlInvalidIds() {
		return DataFetcherExceptionResolver.forSingleError((failure,
				environment) -> (failure instanceof InvalidIdException) ? GraphqlErrorBuilder.newError(environment)
					.errorType(ErrorType.BAD_REQUEST)
					.message("%s", failure.getMessage())
					.build() : null);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(ScrollPosition.class)
	static class Cursors {

		@Bean
		@SuppressWarnings("unchecked")
		static BeanPostProcessor firnGraphQlCursors(ConfigurableListableBeanFactory beans) {
			return new BeanReplacer<>(Object.class, (bean) -> {
				if (!(bean instanceof EncodingCursorStrategy<?> cursors && cursors.supports(ScrollPosition.class))) {
					return bean;
				}
				return CursorStrategy.withEncoder(new GraphQlCursors(
						(CursorStrategy<ScrollPosition>) cursors.getDelegate(), beans.getBean(IdForms.class),
						beans.getBean(KeyRegistration.class)::keys, beans.getBeanClassLoader()), cursors.getEncoder());
			});
		}

	}

}
