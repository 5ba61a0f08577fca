package dev.firn.id.autoconfigure.mybatis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/**
 * Fills the unset annotated attributes of an insert's arguments. That comes before the
 * SQL is made, so its conditions see the id, and before MyBatis-Plus would assign one.
 */
@Intercepts(@Signature(type = Executor.class, method = "update", args = { MappedStatement.class, Object.class }))
final class InsertInterceptor implements Interceptor {

	private final Map<StatementAndType, List<InsertAttribute>> slots = new ConcurrentHashMap<>();

	private final BeanFactory beans;

	private final NumberedInserts numbers;

	InsertInterceptor(BeanFactory beans) {
		this.beans = beans;
		this.numbers = new NumberedInserts(beans);
	}

	/**
	 * MyBatis offers three handlers for each statement too, and the default would look
	 * this plug-in's signature up for each.
	 */
	@Override
	public Object plugin(Object target) {
		return (target instanceof Executor) ? Interceptor.super.plugin(target) : target;
	}

	@Override
	public Object intercept(Invocation invocation) throws Throwable {
		MappedStatement statement = (MappedStatement) invocation.getArgs()[0];
		if (statement.getSqlCommandType() == SqlCommandType.INSERT) {
			Object parameter = invocation.getArgs()[1];
			Insertion insertion = new Insertion(statement, parameter);
			List<NumberedInserts.Document> documents = new ArrayList<>();
			eachObject(parameter, Collections.newSetFromMap(new IdentityHashMap<>(4)), (entity) -> {
				slotsOf(statement, entity).forEach((slot) -> insertion.fill(entity, slot, this.beans));
				this.numbers.collect(statement, entity, documents);
			});
			insertion.proveWritten();
			if (!documents.isEmpty()) {
				return this.numbers.insert(invocation, documents);
			}
		}
		return invocation.proceed();
	}

	/**
	 * An argument's own properties are left alone: nothing tells a child that is inserted
	 * now from an unsaved object that is only referred to.
	 * @param seen the containers so far, since MyBatis offers one under several names
	 */
	private static void eachObject(@Nullable Object value, Set<Object> seen, Consumer<Object> action) {
		Collection<?> contents = (value instanceof Map<?, ?> map) ? map.values() : (value instanceof Object[] array)
				? Arrays.asList(array) : (value instanceof Collection<?> collection) ? collection : null;
		if (contents != null && seen.add(value)) {
			contents.forEach((element) -> eachObject(element, seen, action));
		}
		else if (contents == null && value != null) {
			action.accept(value);
		}
	}

	private List<InsertAttribute> slotsOf(MappedStatement statement, Object entity) {
		return this.slots.computeIfAbsent(new StatementAndType(statement.getId(), entity.getClass()),
				(use) -> InsertAttribute.in(use.type(), statement));
	}

	private record StatementAndType(String statement, Class<?> type) {
	}

}
