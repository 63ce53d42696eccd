//! Accounts and their log-in sessions.

use crate::{Database, Digest, Result, UnixTime, new_id};

#[derive(Clone, sqlx::FromRow)]
pub struct User {
    pub id: String,
    pub email: String,
    pub password_hash: Option<String>,
    /// When the address was shown to be theirs.
    pub confirmed_at: Option<UnixTime>,
}

impl Database {
    pub async fn user_with_email(&self, email: &str) -> Result<Option<User>> {
        Ok(sqlx::query_as("SELECT * FROM users WHERE email = $1")
            .bind(email)
            .fetch_optional(&self.pool)
            .await?)
    }

    /// The account with this address. If there is none, one is made without a password.
    pub async fn ensure_user(&self, email: &str, now: UnixTime) -> Result<User> {
        let query = sqlx::query_as(
            "INSERT INTO users (id, email, created_at) VALUES ($1, $2, $3)
             ON CONFLICT (email) DO UPDATE SET email = excluded.email RETURNING *",
        );
        Ok(query.bind(new_id()).bind(email).bind(now).fetch_all(&self.pool).await?.remove(0))
    }

    pub async fn confirm_address(&self, email: &str, now: UnixTime) -> Result<()> {
        let query =
            sqlx::query("UPDATE users SET confirmed_at = $2 WHERE email = $1 AND confirmed_at IS NULL");
        query.bind(email).bind(now).execute(&self.pool).await?;
        Ok(())
    }

    /// Also ends every session, and voids every link that could set another password.
    pub async fn set_password(&self, user: &User, hash: &str) -> Result<()> {
        let mut transaction = self.begin().await?;
        for query in [
            sqlx::query("UPDATE users SET password_hash = $2 WHERE id = $1").bind(&user.id).bind(hash),
            sqlx::query("DELETE FROM sessions WHERE user_id = $1").bind(&user.id),
            sqlx::query("DELETE FROM tickets WHERE email = $1 AND purpose = 'password'").bind(&user.email),
        ] {
            query.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Also removes the address from wherever else it is kept.
    pub async fn delete_user(&self, user: &User) -> Result<()> {
        let mut transaction = self.begin().await?;
        for delete in [
            "DELETE FROM tickets WHERE email = $1",
            "DELETE FROM deliveries WHERE recipient = $1",
            "DELETE FROM site_recipients WHERE email = $1",
            "DELETE FROM unsubscribed WHERE email = $1",
            "DELETE FROM mailboxes WHERE email = $1",
            "DELETE FROM users WHERE email = $1",
        ] {
            sqlx::query(delete).bind(&user.email).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        self.forget_deleted().await
    }

    pub async fn insert_session(&self, digest: &Digest, user_id: &str, expires_at: UnixTime) -> Result<()> {
        let query = sqlx::query("INSERT INTO sessions (digest, user_id, expires_at) VALUES ($1, $2, $3)");
        query.bind(digest).bind(user_id).bind(expires_at).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn session_user(&self, digest: &Digest, now: UnixTime) -> Result<Option<User>> {
        let query = sqlx::query_as(
            "SELECT users.* FROM sessions JOIN users ON users.id = user_id WHERE digest = $1 AND expires_at > $2",
        );
        Ok(query.bind(digest).bind(now).fetch_optional(&self.pool).await?)
    }

    pub async fn delete_session(&self, digest: &Digest) -> Result<()> {
        sqlx::query("DELETE FROM sessions WHERE digest = $1").bind(digest).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn delete_sessions_of(&self, user_id: &str) -> Result<()> {
        sqlx::query("DELETE FROM sessions WHERE user_id = $1").bind(user_id).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn delete_expired_sessions(&self, now: UnixTime) -> Result<()> {
        sqlx::query("DELETE FROM sessions WHERE expires_at <= $1").bind(now).execute(&self.pool).await?;
        Ok(())
    }
}
