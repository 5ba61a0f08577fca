package com.example.cafe

import dev.firn.id.entity.BlockId
import dev.firn.id.entity.SnowflakeId
import dev.firn.id.entity.SnowflakeRef
import dev.firn.id.entity.UuidV7Id
import jakarta.persistence.Entity
import jakarta.persistence.Id
import jakarta.persistence.Table
import org.springframework.data.jpa.repository.JpaRepository
import org.springframework.data.jpa.repository.Query
import java.util.UUID

@Entity
@Table(name = "orders")
class Order(val customer: CustomerId, @Id @SnowflakeId val id: OrderId? = null)

@Entity
data class Drink(@SnowflakeRef val supplierId: Long, @Id @SnowflakeId val id: Long? = null)

@Entity
class Cup(@Id @SnowflakeId(generator = "web") val id: Long = 0)

@Entity
class Receipt {
	@Id
	@BlockId("receipts")
	var id: Long? = null
}

@Entity
class Visit {
	@Id
	@UuidV7Id
	lateinit var id: UUID
}

interface Orders : JpaRepository<Order, OrderId> {

	@Query("select o.id from Order o where o.customer = :customer")
	fun idsOf(customer: CustomerId): List<OrderId>

}

interface Drinks : JpaRepository<Drink, Long>

interface Cups : JpaRepository<Cup, Long>

interface Receipts : JpaRepository<Receipt, Long>

interface Visits : JpaRepository<Visit, UUID>
